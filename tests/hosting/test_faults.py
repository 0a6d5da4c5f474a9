"""No acknowledged move is lost or doubled: `under_load` checks that around each fault."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from urllib.request import Request, urlopen

import psutil
import psycopg
import pytest

from tests.support.players import Player, over_http
from tests.support.server import Server
from tests.support.services import until
from tests.support.sockets import close_code, hear, listening, open_socket

from .steady import under_load


def refused(crowd):
    reply = until(lambda: next((each.refusals[0] for each in crowd if each.refusals), None))
    assert (reply.body["error"]["part"], reply.headers["Retry-After"]) == ("database", "2")


@pytest.mark.quick
def test_kill_9_on_sqlite(own_server):
    with under_load(own_server) as crowd:
        for _ in range(2):
            own_server.kill()
            own_server.start()
            crowd.get_on()


def test_kill_9_of_each_worker_and_then_of_their_supervisor(site, tmp_path):
    with Server(tmp_path, workers=2, **site) as server, under_load(server) as crowd:
        for worker in server.children():
            worker.kill()
            until(lambda gone=worker: len(set(server.children()) - {gone}) == 2)
            crowd.get_on()
        server.kill()
        server.start()
    assert server.log.count("ended with status -9") == 2


def test_a_crash_of_postgresql(site, postgres, tmp_path):
    with Server(tmp_path, **site) as server, under_load(server) as crowd:
        browser = Player.browser(over_http(server))
        postgres.crash()
        try:
            refused(crowd)
            with open_socket(server) as socket, ThreadPoolExecutor(8) as threads:
                # At the pool's 3 s each, these would take minutes.
                asked = threads.map(
                    lambda _: over_http(server)("GET", "/healthz", None, {}), range(400)
                )
                assert {reply.status for reply in asked} == {503}
                socket.send('{"token": "any"}')
                assert close_code(socket) == 4503
            assert (
                b"Setting the table" in urlopen(Request(server.url, headers=browser.headers)).read()
            )
        finally:
            postgres.start()
    assert "The database is unavailable" in server.log


def test_a_frozen_postgresql_gives_503_and_dropped_connections_give_none(site, postgres, tmp_path):
    with Server(tmp_path, **site) as server:
        with under_load(server) as crowd:
            frozen = psutil.Process(postgres.process.pid)
            frozen.suspend()
            for backend in (backends := frozen.children()):
                backend.suspend()
            try:
                refused(crowd)
            finally:
                for each in (*backends, frozen):
                    each.resume()
        with psycopg.connect(site["DATABASE_URL"], autocommit=True) as admin:
            others = "FROM pg_stat_activity WHERE datname = current_database()"
            others += " AND pid <> pg_backend_pid()"
            assert admin.execute(f"SELECT pg_terminate_backend(pid, 60000) {others}").fetchall()
        assert crowd[0].player.play("stock")["moves"] == crowd[0].acknowledged + 1


def test_a_full_disk_under_sqlite(own_server):
    server = psutil.Process(own_server.process.pid)
    browser = Player.browser(over_http(own_server))
    with under_load(own_server) as crowd:
        # No file may grow past this, and the database's is larger already.
        server.rlimit(psutil.RLIMIT_FSIZE, (4096, psutil.RLIM_INFINITY))
        refused(crowd)
        assert crowd[0].player.current()["moves"] >= 10
        assert urlopen(Request(own_server.url, headers=browser.headers)).status == 200
        Player(over_http(own_server), {}).send("POST", "players/").expect(503, "unavailable")
        health = partial(over_http(own_server), "GET", body=None, headers={})
        until(lambda: health("/healthz").status == 503, 20)
        health("/healthz?only=reads").expect(200)
        server.rlimit(psutil.RLIMIT_FSIZE, (psutil.RLIM_INFINITY, psutil.RLIM_INFINITY))


FULL_DISK = """
CREATE FUNCTION no_space() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
CREATE TRIGGER no_space BEFORE INSERT ON games_receipt EXECUTE FUNCTION no_space();
"""


def test_postgresqls_error_for_a_full_disk_at_a_moves_last_write(site, tmp_path):
    with (
        Server(tmp_path, **site) as server,
        psycopg.connect(site["DATABASE_URL"], autocommit=True) as database,
        under_load(server) as crowd,
    ):
        database.execute(FULL_DISK)
        refused(crowd)
        over_http(server)("GET", "/healthz", None, {}).expect(503)
        database.execute("DROP FUNCTION no_space CASCADE")
        assert (
            Player(over_http(server), {}).send("POST", "players/").expect(503)["error"]["part"]
            == "storage"
        )


def test_without_redis_play_goes_on_and_sockets_catch_up_afterward(hosts, redis):
    here, there = hosts
    player = Player(over_http(here))
    player.start()
    made = player.send("POST", "me/tokens/", {}).expect(201)
    with (
        listening(there, player.token) as far,
        listening(there, made["token"]) as revoked,
        under_load(here) as crowd,
    ):
        redis.crash()
        try:
            with listening(here, player.token) as near:
                game = player.start("draw")
                assert [hear(near)["game"]["moves"] for _ in range(2)] == [0, 1]
            player.send("DELETE", f"me/tokens/{made['id']}/").expect(204)
            crowd.get_on()
        finally:
            redis.start()
        assert hear(far)["game"]["seq"] == game["seq"]
        assert close_code(revoked) == 4401
    assert not any(each.refusals for each in crowd)
    assert "Redis is unavailable" in here.log


def test_a_revocation_on_a_host_that_is_cut_off_from_redis_arrives_later(hosts, redis):
    here, there = hosts
    player, admin = Player(over_http(here)), redis.connect()
    made = player.send("POST", "me/tokens/", {}).expect(201)
    with listening(there, made["token"]) as revoked:
        for link in admin.client_list(_type="pubsub"):
            if link["sub"] == "1":  # the other host listens for the socket too
                admin.client_kill_filter(_id=link["id"])
        player.send("DELETE", f"me/tokens/{made['id']}/").expect(204)
        assert close_code(revoked) == 4401


def test_a_frozen_redis_holds_up_no_move(site, redis, tmp_path):
    with (
        Server(tmp_path, **site, SOLITAIRE_RATE_LIMITS="on") as server,
        under_load(server) as crowd,
    ):
        os.kill(redis.process.pid, signal.SIGSTOP)
        try:
            player = Player(over_http(server))
            with listening(server, player.token) as socket:
                assert player.start()["id"] == hear(socket)["game"]["id"]
            crowd.get_on()
        finally:
            os.kill(redis.process.pid, signal.SIGCONT)


def test_a_dead_solver(solver_server):
    asker = Player(over_http(solver_server))
    asker.start(deal=42)
    with under_load(solver_server) as crowd:
        until(solver_server.children)[0].kill()
        assert asker.do("hint")["move"]
        until(lambda: asker.attempt("coach").status == 200)
    assert not any(each.refusals for each in crowd)

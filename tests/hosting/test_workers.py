import json
import shutil
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial

import psutil
import psycopg
import pytest

from games.api.common.limits import RATES
from games.api.socket import MAX_SOCKETS
from tests.support.players import Player, over_http
from tests.support.server import Server, manage, migrated_database
from tests.support.services import PASSWORD, new_database, until
from tests.support.sockets import close_code, hear, listening, open_socket

TOKEN = "a-token-for-the-scraper"


@pytest.mark.quick
def test_hosts_share_players_pushes_and_locks(hosts):
    here, there = hosts
    player = Player(over_http(here))
    with listening(there, player.token) as far, listening(here, player.token) as near:
        player.start()
        moved = player.do("move", moves="draw", request_id="a")
        for each in (far, near):
            assert hear(each)["game"]["moves"] == 0
            assert hear(each) == {"type": "game", "game": moved, "request_id": "a"}

        def retry(host):
            return player.on(host).attempt("move", moves="draw", request_id="b").body["moves"]

        with ThreadPoolExecutor(8) as threads:
            assert set(threads.map(retry, hosts * 4)) == {2}
        player.send("DELETE", "me/").expect(204)
        assert close_code(far) == 4401


def test_limits_hold_across_hosts(hosts):
    player = Player(over_http(hosts[0]))
    most, made = RATES["links"].a_player, 0
    while (
        reply := player.on(hosts[made % 2]).send("POST", "me/links/", {"recovery": True})
    ).status == 201:
        made += 1
    reply.expect(429, "rate_limited")
    assert most <= made < 2 * most  # more only if a window ended meanwhile

    with ExitStack() as stack:
        for number in range(MAX_SOCKETS):
            stack.enter_context(listening(hosts[number % 2], player.token))
        with open_socket(hosts[0]) as extra:
            extra.send(json.dumps({"token": player.token}))
            assert close_code(extra) == 4429
        hosts[1].kill()
        with listening(hosts[0], player.token) as seated:
            assert player.start() == hear(seated)["game"]


def test_erasing_a_player_amid_their_requests_gives_no_500(site, tmp_path):
    with Server(tmp_path, **site) as server, ThreadPoolExecutor(4) as threads:
        for _ in range(25):
            player = Player.browser(over_http(server))
            asked = [
                threads.submit(player.send, *call)
                for call in [("POST", "session/"), ("DELETE", "me/"), ("POST", "games/")]
            ]
            asked.append(threads.submit(over_http(server), "GET", "/", None, player.headers))
            visit, erasure, deal, page = (each.result().status for each in asked)
            assert (visit, erasure, deal in (201, 401), page) == (200, 204, True, 200)


def test_two_sites_on_one_redis_do_not_hear_each_other(site, postgres, tmp_path):
    other = site | {"DATABASE_URL": migrated_database(postgres.url)}
    with Server(tmp_path / "a", **site) as ours, Server(tmp_path / "b", **other) as theirs:
        player, stranger = Player(over_http(ours)), Player(over_http(theirs))  # both number 1
        with listening(ours, player.token) as heard:
            stranger.start("draw draw")
            assert player.start() == hear(heard)["game"]


@pytest.mark.parametrize("workers", [1, 2])
def test_a_stop_lets_the_move_under_way_finish(site, tmp_path, workers):
    settings = site | {"SOLITAIRE_METRICS_TOKEN": TOKEN}
    with (
        Server(tmp_path, workers=workers, **settings) as server,
        psycopg.connect(site["DATABASE_URL"]) as database,
        ThreadPoolExecutor() as threads,
    ):
        player = Player(over_http(server))
        player.start("draw")
        headers = {"Authorization": f"Bearer {TOKEN}"}
        lines = {
            f"solitaire_workers {workers}.0",
            'solitaire_requests_total{route="/api/v1/games/",status="201"} 1.0',
            "solitaire_players_today 1.0",
            "solitaire_games_today 1.0",
        }
        scrape = partial(over_http(server), "GET", "/metrics", None, headers)
        until(lambda: lines < set(scrape().expect(200).splitlines()), 20)
        with listening(server, player.token) as heard:
            database.execute("SELECT 1 FROM games_player FOR UPDATE")
            move = threads.submit(player.play, "draw")
            until(lambda: database.execute("SELECT 1 FROM pg_locks WHERE NOT granted").fetchone())
            server.process.terminate()
            assert close_code(heard) == 4503
        database.commit()
        assert move.result()["moves"] == 2
        assert server.process.wait(60) == 0
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection(("127.0.0.1", server.port))
    assert server.log == ""


@pytest.mark.parametrize("name", ["DATABASE_URL", "REDIS_URL"])
def test_a_wrong_password_names_its_setting_and_is_not_repeated(site, tmp_path, name):
    wrong = site | {name: site[name].replace(PASSWORD, "hunter2")}
    run = manage(tmp_path, "serve", "--port", 0, **wrong)
    assert (run.returncode, name in run.stderr) == (1, True)
    assert "hunter2" not in run.stderr
    assert "Traceback" not in run.stderr


def test_workers_on_full_disks_read_and_are_replaced(site, tmp_path):
    def scrape():
        headers = {"Authorization": f"Bearer {TOKEN}"}
        return over_http(server)("GET", "/metrics", None, headers).expect(200)

    with Server(tmp_path, workers=2, SOLITAIRE_METRICS_TOKEN=TOKEN, **site) as server:
        player = Player(over_http(server))
        game = player.start("draw")
        shutil.rmtree(tmp_path / "data/metrics")
        until(lambda: "solitaire_workers 2.0" in scrape())
        first, second = server.children()
        for each in (psutil.Process(server.process.pid), second):  # no file may hold a byte
            each.rlimit(psutil.RLIMIT_FSIZE, (0, psutil.RLIM_INFINITY))
        first.kill()
        until(lambda: set(server.children()) - {first, second})
        second.kill()
        assert player.current()["id"] == game["id"]
        padded = b'{"games": []}' + b" " * 1_000_000
        assert player.send("POST", "me/import/", padded).expect(200)["added"] == 0
        assert "solitaire_games_today 1.0" in scrape()


@pytest.mark.parametrize("kind", ["postgresql", "sqlite"])
def test_servers_that_start_together_on_an_empty_database_migrate_in_turn(
    site, postgres, tmp_path, kind
):
    url = new_database(postgres.url) if kind == "postgresql" else f"sqlite:///{tmp_path}/shared"
    servers = [Server(tmp_path / name, **site | {"DATABASE_URL": url}) for name in "ab"]
    with ThreadPoolExecutor() as threads, ExitStack() as stack:
        here, there = threads.map(stack.enter_context, servers)
        player = Player(over_http(here))
        assert player.start("draw")["id"] == player.on(there).current()["id"]

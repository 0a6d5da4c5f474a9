"""Other ASGI servers, a pooler, and disks that take nothing."""

import re
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from types import SimpleNamespace

import psycopg
import pytest
import yaml

from frontend.translation import catalog
from tests.support.players import Player, over_http
from tests.support.server import MANAGE, OBEYING_MODES, ROOT, Server, environment, manage
from tests.support.services import Postgres, free_port, until
from tests.support.sockets import hear, listening
from tests.support.tables import WIN_1

from .steady import under_load

NO_SOLVER = {"SOLITAIRE_SOLVER_WORKERS": "0"}


@pytest.fixture(scope="module")
def prepared(tmp_path_factory):
    folder = tmp_path_factory.mktemp("prepared")
    for command in (["migrate"], ["collectstatic", "--noinput", "--ignore", "redoc"]):
        manage(folder, *command).check_returncode()
    return folder


@contextmanager
def running(command, folder, port, **settings):
    def is_up():
        assert process.poll() is None
        with suppress(ConnectionError):
            return over_http(server)("GET", "/healthz", None, {}).status == 200
        return False

    server, env = SimpleNamespace(port=port), environment(folder, **settings)
    with subprocess.Popen(command, cwd=ROOT, env=env) as process:
        try:
            until(is_up)
            yield server
        finally:
            process.terminate()


@pytest.mark.parametrize("name", ["daphne", "uvicorn"])
def test_any_asgi_server_gives_the_whole_product(prepared, name):
    port = free_port()
    command = [
        Path(sys.executable).with_name(name),
        "--port",
        str(port),
        "solitaire.asgi:application",
    ]
    with running(command, prepared, port) as server:
        page = over_http(server)("GET", "/de/", None, {}).expect(200)
        assert catalog.read("de")["New game"].string in page
        style = page.partition('rel="stylesheet" href="')[2].partition('"')[0]
        assert "{" in over_http(server)("GET", style, None, {}).expect(200)
        player = Player(over_http(server))
        with listening(server, player.token) as socket:
            assert player.start(deal=1)["id"] == hear(socket)["game"]["id"]
        player.load(WIN_1)
        assert len(player.get("me/export/")["games"]) == 2
        assert until(lambda: player.results(1)["average_accuracy"] is not None)


def test_serve_reads_port_and_clears_expired_rows_by_itself(prepared):
    port = free_port()
    with closing(sqlite3.connect(prepared / "data/solitaire.sqlite3")) as database:
        with database:
            database.execute("INSERT INTO django_session VALUES ('old', '{}', '2020-01-01')")
        with running([*MANAGE, "serve"], prepared, port, PORT=str(port), **NO_SOLVER):
            until(lambda: not database.execute("SELECT 1 FROM django_session").fetchall())


@pytest.mark.parametrize("stop", ["kill", "terminate"])
@pytest.mark.parametrize("disk", ["full", "read-only"])
def test_a_restart_on_a_disk_that_takes_nothing_still_reads(own_server, disk, stop):
    browser = Player.browser(over_http(own_server))
    game = browser.start("draw")
    own_server.kill()
    data = own_server.folder / "data"
    if stop == "terminate":  # as the last connection leaves it
        with closing(sqlite3.connect(data / "solitaire.sqlite3")) as database:
            database.execute("SELECT 1 FROM games_game")
    if disk == "full":  # no file may grow past the size of the log
        own_server.command[:0] = ["prlimit", "--fsize=4096"]
    else:
        subprocess.run(["chmod", "-R", "a-w", data], check=True)
        own_server.command[:0] = OBEYING_MODES
    own_server.start()
    assert browser.send("POST", "session/").expect(200)["game"]["id"] == game["id"]
    assert "Setting the table" in over_http(own_server)("GET", "/", None, browser.headers).body
    assert browser.get("me/export/")["games"][0]["moves"] == ["draw"]
    browser.attempt("undo").expect(503, "unavailable")
    subprocess.run(["chmod", "-R", "u+w", data], check=True)


def test_a_missing_column_is_a_logged_error_and_no_outage(tmp_path):
    server = Server(tmp_path, **NO_SOLVER)
    server.start()
    try:
        player = Player(over_http(server))
        with closing(sqlite3.connect(tmp_path / "data/solitaire.sqlite3")) as database:
            database.execute("ALTER TABLE games_game DROP COLUMN hints")
        player.send("POST", "games/").expect(500, "server_error")
    finally:
        server.kill()
    assert "Traceback" in server.log
    assert "no column named hints" in server.log


def test_two_workers_behind_pgbouncer(site, pgbouncer, tmp_path):
    pooled = site | {"DATABASE_URL": pgbouncer.before(site["DATABASE_URL"])}
    with Server(tmp_path, workers=2, **pooled) as server, under_load(server, 0.1):
        players = [Player(over_http(server)) for _ in range(4)]
        for player in players:
            player.load(WIN_1)
        server.kill()
        server.start()
        with ThreadPoolExecutor(8) as threads:
            files = list(threads.map(lambda player: player.get("me/export/"), players * 8))
        assert [len(file["games"]) for file in files] == [1] * 32
        assert players[1].send("POST", "me/import/", files[0]).expect(200)["added"] == 1
        assert len(players[1].get("games/?format=csv").splitlines()) == 3
        players[0].send("DELETE", "me/").expect(204)
        for command in (["prune"], ["backup", tmp_path / "backup"]):
            manage(tmp_path, *command, **pooled).check_returncode()


def test_of_several_hosts_one_that_only_reads_is_passed_over(site, tmp_path):
    with Postgres() as standby:
        with psycopg.connect(standby.url, autocommit=True) as admin:
            name = site["DATABASE_URL"].rpartition("/")[2]
            admin.execute(f"CREATE DATABASE {name}")
            admin.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = on")
        url = site["DATABASE_URL"].replace(
            "@", f"@127.0.0.1:{free_port()},127.0.0.1:{standby.port},"
        )
        with Server(tmp_path, DATABASE_URL=url, **NO_SOLVER) as server:
            assert Player(over_http(server)).start("draw")["moves"] == 1


def test_slow_queries_that_fill_a_poolers_pool_are_not_cut(site, pgbouncer):
    """The watchdog runs for the life of its process, so this one has its own."""
    script = """if True:
        import sys, threading
        from psycopg.conninfo import conninfo_to_dict
        from solitaire.postgresql import watched
        watched.SUSPECT_SECONDS, watched.PROBE_SECONDS = 0.2, 1.5
        watched.watch(conninfo_to_dict(sys.argv[1]))
        def ask():
            with watched.WatchedConnection.connect(sys.argv[1]) as connection:
                connection.execute("SELECT pg_sleep(2.5)")
                sys.stdout.write(".")
        for _ in range(4):
            threading.Thread(target=ask).start()
    """
    command = [sys.executable, "-c", script, pgbouncer.before(site["DATABASE_URL"])]
    assert subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout == "...."


def test_the_compose_file_passes_on_every_setting_and_builds_afresh():
    site = yaml.safe_load((ROOT / "scripts/compose.yaml").read_text())["services"]["site"]
    documented = re.findall(r"^\| `(\w+)` \|", (ROOT / "docs/running.md").read_text(), re.MULTILINE)
    of_the_image = {"SOLITAIRE_DATA_DIR", "NUMBA_CACHE_DIR", "PORT"}
    assert set(site["environment"]) == set(documented) - of_the_image
    assert site["environment"]["SOLITAIRE_TRUSTED_PROXIES"]
    assert site["pull_policy"] == "build"
    assert (ROOT / "scripts" / site["build"]["context"] / site["build"]["dockerfile"]).exists()

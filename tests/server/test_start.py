import pytest

from solitaire import __version__
from tests.support.players import Player, over_http
from tests.support.server import Server, fail, manage


def refusal(folder, *arguments, **settings):
    return fail(folder, "serve", *arguments, **settings)


def test_a_taken_port_is_named(tmp_path, server):
    assert f"port {server.port}" in refusal(tmp_path, "--port", str(server.port))


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("SOLITAIRE_PUBLIC_URL", "solitaire.example"),
        ("SOLITAIRE_PUBLIC_URL", "https://solitaire.example/play"),
        ("SOLITAIRE_ADMIN", "yes"),
        ("SOLITAIRE_RATE_LIMITS", "maybe"),
        ("SOLITAIRE_TRUSTED_PROXIES", "my-proxy"),
        ("SOLITAIRE_METRICS_TOKEN", "hunter2"),
        ("DATABASE_URL", "mysql://me:hunter2@127.0.0.1/games"),
        ("DATABASE_URL", "postgresql://me:hunter2#@127.0.0.1/games"),
        ("DATABASE_URL", "postgresql://me:hunter2@127.0.0.1/games?colour=red"),
        ("REDIS_URL", "hunter2@127.0.0.1"),
    ],
)
def test_a_bad_setting_is_named_without_its_secret(tmp_path, name, value):
    said = refusal(tmp_path, "--port", "0", **{name: value})
    assert name in said
    assert "hunter2" not in said


def test_several_workers_need_redis(tmp_path):
    assert "needs REDIS_URL" in refusal(tmp_path, "--workers", "2")


def test_djangos_deployment_checks_are_clean(tmp_path):
    run = manage(tmp_path, "check", "--deploy", SOLITAIRE_PUBLIC_URL="https://solitaire.example")
    assert run.stdout == "System check identified no issues (4 silenced).\n"


def test_an_unusable_data_folder_is_named(tmp_path):
    (tmp_path / "data").write_text("a file")
    assert "SOLITAIRE_DATA_DIR" in refusal(tmp_path)


def test_a_damaged_database_is_named_and_left_alone(tmp_path):
    database = tmp_path / "data" / "solitaire.sqlite3"
    database.parent.mkdir()
    database.write_text("not a database" * 100)
    assert str(database) in refusal(tmp_path, "--port", "0")
    assert database.read_text() == "not a database" * 100


def test_the_secret_key_is_private(server):
    assert (server.folder / "data" / "secret_key").stat().st_mode & 0o077 == 0


def test_an_earlier_releases_script_is_replaced_whatever_its_date(tmp_path):
    stale = tmp_path / "data/static/frontend/home/page.js"
    stale.parent.mkdir(parents=True)
    stale.write_text("earlier()")
    with Server(tmp_path, SOLITAIRE_SOLVER_WORKERS="0"):
        assert all("GameScreen" in each.read_text() for each in stale.parent.glob("game.*js"))


def test_the_version_is_ours(tmp_path):
    for arguments in (["--version"], ["version"], ["serve", "--version"]):
        assert manage(tmp_path, *arguments).stdout == f"solitaire {__version__}\n"


def test_the_database_is_private_in_an_open_folder_and_after_an_upgrade(tmp_path):
    def open_files():
        # SQLite's two side files are there only while a connection is open, as after a command.
        Player(over_http(server)).start("draw")
        found = list((tmp_path / "data").glob("solitaire.sqlite3*"))
        assert {"-wal", "-shm"} < {each.name[-4:] for each in found}
        return [each.name for each in found if each.stat().st_mode & 0o077]

    (tmp_path / "data").mkdir(0o755)
    with Server(tmp_path, DATABASE_URL="", SOLITAIRE_SOLVER_WORKERS="0") as server:
        assert open_files() == []
        server.kill()
        for ending in ("", "-wal", "-shm"):
            (tmp_path / f"data/solitaire.sqlite3{ending}").chmod(0o644)
        server.start()
        assert open_files() == []


def test_https_on_an_open_address_needs_its_proxy_named(tmp_path):
    public = {"SOLITAIRE_PUBLIC_URL": "https://solitaire.example"}
    said = refusal(tmp_path, "--host", "0.0.0.0", "--port", "0", **public)
    assert "SOLITAIRE_TRUSTED_PROXIES must name the proxy" in said


@pytest.mark.parametrize(("days", "header"), [("", "max-age=15552000"), ("0", "max-age=0")])
def test_on_loopback_a_proxy_is_trusted_and_hsts_is_for_this_host_only(tmp_path, days, header):
    settings = {"SOLITAIRE_PUBLIC_URL": "https://solitaire.example", "SOLITAIRE_HSTS_DAYS": days}
    with Server(tmp_path, SOLITAIRE_SOLVER_WORKERS="0", **settings) as server:
        plain, secure = (
            over_http(server)("GET", "/learn/", None, {"X-Forwarded-Proto": scheme})
            for scheme in ("http", "https")
        )
    assert plain.headers["Location"] == "https://solitaire.example/learn/"
    assert secure.headers["Strict-Transport-Security"] == header

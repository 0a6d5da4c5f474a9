import pytest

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
    assert run.stdout == "System check identified no issues (0 silenced).\n"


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
    stale = tmp_path / "data/static/frontend/js/pages/game.js"
    stale.parent.mkdir(parents=True)
    stale.write_text("earlier()")
    with Server(tmp_path, SOLITAIRE_SOLVER_WORKERS="0"):
        assert all("GameScreen" in each.read_text() for each in stale.parent.glob("game.*js"))

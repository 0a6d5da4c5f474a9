import gzip
import json
import sqlite3
from contextlib import closing

import pytest

from tests.support.players import Player, over_http
from tests.support.server import ROOT, Server, fail, manage
from tests.support.tables import WIN_1

from .steady import under_load

RELEASES = sorted((ROOT / "tests/data/releases").glob("*.sqlite3.gz"))


def succeed(folder, *arguments, **settings):
    run = manage(folder, *arguments, **settings)
    assert run.returncode == 0, run.stderr


@pytest.mark.parametrize("start", ["sqlite", "postgresql"])
def test_a_backup_taken_during_play_restores_to_the_other_database(site, tmp_path, start):
    sqlite = {"SOLITAIRE_SOLVER_WORKERS": "0"}  # or an analysis could arrive between two exports
    old, new = (sqlite, site) if start == "sqlite" else (site, sqlite)
    backup = tmp_path / "backup"
    with Server(tmp_path / "old", **old) as server, under_load(server, 0.1) as crowd:
        browser = Player.browser(over_http(server))
        browser.load(WIN_1)
        browser.start("draw draw", deal=7)
        browser.do("undo")
        browser.do("pause")
        kept, before = browser.get("me/export/"), [each.acknowledged for each in crowd]
        succeed(server.folder, "backup", backup, **old)
    assert backup.stat().st_mode & 0o077 == 0

    succeed(tmp_path / "new", "restore", backup, **new)
    with Server(tmp_path / "new", **new) as server:
        browser = browser.on(server)
        assert browser.get("me/export/") == kept
        browser.do("resume")
        assert browser.do("redo")["moves"] == 2
        for each, moves in zip(crowd, before, strict=True):
            player = each.player.on(server)
            assert player.current()["moves"] == len(player.line()) >= moves
        Player(over_http(server)).load(WIN_1)  # new ids do not run into restored ones
        assert browser.get("stats/site/")["modes"]["draw1"]["won"] == 2
    assert "already has players" in fail(server.folder, "restore", backup, **new)


def test_nothing_but_an_earlier_backup_is_ever_replaced(tmp_path):
    backup, notes = tmp_path / "backup", tmp_path / "notes"
    assert "holds no site" in fail(tmp_path, "backup", backup)
    succeed(tmp_path, "migrate")
    for _ in range(2):
        succeed(tmp_path, "backup", backup)
    notes.write_text("my notes" * 100)
    for path in (notes, tmp_path / "data/solitaire.sqlite3"):
        assert "not an earlier backup" in fail(tmp_path, "backup", path)
    assert "Cannot write" in fail(tmp_path, "backup", tmp_path / "missing/backup")
    assert f"Cannot read {notes}" in fail(tmp_path, "restore", notes)
    with closing(sqlite3.connect(backup)) as file, file:
        file.execute(
            "INSERT INTO django_migrations VALUES (99, 'games', '9999_later', '2030-01-01')"
        )
    assert "later release" in fail(tmp_path, "restore", backup)
    backup.write_bytes(gzip.decompress(RELEASES[-1].read_bytes()))
    assert "has no players" in fail(tmp_path, "backup", backup)


def holds(found, expected):
    """Later releases may add fields."""
    if isinstance(expected, dict):
        return all(name in found and holds(found[name], value) for name, value in expected.items())
    if isinstance(expected, list):
        return len(found) == len(expected) and all(map(holds, found, expected))
    return found == expected


def corrected(path, answer):
    """Each win in the fixtures was sent whole, so it has no time in the public figures."""
    if path.endswith(("analysis/", "drills/mistakes/")):
        return without_sentences(answer)
    if path == "stats/site/":
        untimed = {"best_time_ms": None, "average_time_ms": None}
        return {"modes": {name: totals | untimed for name, totals in answer["modes"].items()}}
    return answer | {"time_ms": []} if path.startswith("stats/deals/") else answer


def without_sentences(answer):
    """They are worded as they are read, and not stored."""
    if isinstance(answer, dict):
        return {name: without_sentences(each) for name, each in answer.items() if name != "message"}
    return list(map(without_sentences, answer)) if isinstance(answer, list) else answer


def keep_challenges_open(database):
    """As they were when the answers were stored. A server erases those that closed long ago."""
    with closing(sqlite3.connect(database)) as file, file:
        if file.execute("SELECT 1 FROM sqlite_master WHERE name = 'games_challenge'").fetchall():
            file.execute("UPDATE games_challenge SET closes_at = '9000-01-01 00:00:00'")


@pytest.mark.parametrize("way", ["in place", "restored to PostgreSQL"])
@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_the_database_of_each_release_opens_whole(site, tmp_path, release, way):
    stored = json.loads(release.with_suffix("").with_suffix(".json").read_text())
    database = tmp_path / "data/solitaire.sqlite3"
    database.parent.mkdir()
    database.write_bytes(gzip.decompress(release.read_bytes()))
    keep_challenges_open(database)
    settings = {"SOLITAIRE_SOLVER_WORKERS": "0"} if way == "in place" else site
    if way != "in place":
        succeed(tmp_path, "restore", database, **site)
    with Server(tmp_path, **settings) as server:
        for caller in stored["callers"]:
            player = Player(over_http(server), caller["headers"])
            for path, expected in caller["answers"].items():
                assert holds(player.get(path), corrected(path, expected)), path
        owner = Player(over_http(server), stored["callers"][0]["headers"])
        export, moved = stored["callers"][0]["answers"]["me/export/"], Player(over_http(server))
        for game in owner.get("me/export/")["games"]:
            anew = Player(over_http(server)).start(
                game["moves"], deck=game["deck"], draw=game["draw"]
            )
            assert game["score"] | {"bonus": 0} == anew["score"]
        assert owner.results(3)["best_score"] > 300
        for added in (len(export["games"]), 0):
            assert moved.send("POST", "me/import/", export).expect(200)["added"] == added
        assert moved.get("stats/") == owner.get("stats/")
        owner.current()
        assert owner.do("redo")["moves"] == stored["moves_after_redo"]
        assert owner.do("coach")["verdict"] == "winnable"  # from the line that was kept
        assert owner.do("undo", to=0)["moves"] == owner.game["score"]["standard"] == 0
        newcomer = Player(over_http(server))
        newcomer.send("POST", "me/join/", {"code": stored["recovery_code"]}).expect(200)
        assert newcomer.current()["id"] == owner.game["id"]

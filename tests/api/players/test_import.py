import json
from copy import deepcopy

import pytest
from django.utils import timezone

from games.models import Game
from tests.support.players import Player
from tests.support.tables import WIN_1, WIN_3, rows

OWN_IDS = ("id", "imported_from")


def games_of(player):
    found = player.get("me/export/")["games"]
    return [{name: game[name] for name in game if name not in OWN_IDS} for game in found]


def load(player, file):
    return player.send("POST", "me/import/", file)


def counts(player, file):
    """What became of the file's games, without the counts of none."""
    return {name: count for name, count in load(player, file).expect(200).items() if count}


@pytest.fixture
def export(player, wait):
    player.send("PATCH", "me/", {"options": {"felt": "wine", "back": "red"}}).expect(200)
    for row in (WIN_1, WIN_3, rows("limited")[1]):
        player.load(row, 1)
        wait(12)
        player.play(row["moves"].split()[1:])
        wait(86_400)
    for dealt in ({"deck": WIN_1["deck"]}, {"kind": "daily"}, {"deal": 7}):
        player.start("draw draw", **dealt)
        wait(5)
    player.do("pause")
    wait(5)
    return player.get("me/export/")


def test_an_export_loads_whole_once_and_outside_the_public_figures(player, export):
    paths = ("stats/site/", f"stats/deals/{WIN_1['deal']}/", "stats/deals/7/")
    newcomer, public = Player(), [player.get(path) for path in paths]
    newcomer.send("PATCH", "me/", {"options": {"back": "teal"}}).expect(200)
    assert counts(newcomer, export) == {"added": 6}
    assert counts(newcomer, export) == {"skipped": 6}
    assert counts(player, newcomer.get("me/export/")) == {"skipped": 6}
    assert games_of(newcomer) == games_of(player)
    for path in ("stats/", "stats/timeline/"):
        assert newcomer.get(path) == player.get(path)
    assert newcomer.get("me/")["options"] == export["options"] | {"back": "teal"}

    assert newcomer.current()["status"] == "paused"
    newcomer.do("resume")
    assert newcomer.do("undo")["moves"] == 1
    newcomer.start()
    assert [player.get(path) for path in paths] == public
    newcomer.send("DELETE", "me/").expect(204)
    assert [player.get(path) for path in paths] == public


def test_a_game_in_play_here_goes_on(export):
    newcomer = Player()
    own = newcomer.start("draw")
    load(newcomer, export).expect(200)
    assert [game["id"] for game in newcomer.get("games/?status=playing")["results"]] == [own["id"]]
    assert newcomer.get("games/?status=paused")["results"] == []


def test_joining_two_who_hold_one_file_doubles_nothing(player, export):
    newcomer, before = Player(), player.get("stats/")
    load(newcomer, export).expect(200)
    code = player.send("POST", "me/links/").expect(201)["code"]
    newcomer.send("POST", "me/join/", {"code": code}).expect(200)
    assert (player.get("me/export/")["games"], player.get("stats/")) == (export["games"], before)


def test_a_copy_that_was_played_on_outlives_a_join(player, export):
    newcomer = Player()
    load(newcomer, export).expect(200)
    newcomer.current()
    newcomer.do("resume")
    played_on = newcomer.play("draw")["id"]
    newcomer.start()
    newcomer.send("POST", "me/join/", {"code": player.send("POST", "me/links/").body["code"]})
    assert player.get(f"games/{played_on}/")["moves"] == 3


def test_a_retry_that_was_never_played_loads_too(player, export):
    player.start(origin={"game": export["games"][0]["id"], "moves": 5})
    assert load(Player(), player.get("me/export/")).expect(200)["added"] == 7


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_is_read_as_editors_and_shells_save_it(export, encoding):
    text = json.dumps(export | {"from a later release": 1}, indent=200).replace("\n", "\r\n")
    assert len(text) > 64 * 1024
    assert load(Player(), text.encode(encoding)).expect(200)["added"] == 6


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"moves": ["draw", "recycle"]}, "games.1.moves.1: The waste turns over only"),
        ({"status": "abandoned"}, "games.1.status: This does not fit"),
        ({"deal": 5}, "games.1.deal: This does not fit"),
        ({"ended_at": None}, "games.1.ended_at: This field is required"),
        ({"elapsed_ms": -1}, "games.1.elapsed_ms"),
        ({"moves": ["draw"] * 10_001}, "at most 10,000 moves"),
    ],
)
def test_a_bad_game_is_named_and_nothing_is_loaded(export, change, cause):
    file = deepcopy(export)
    file["games"][1] |= change
    assert cause in load(Player(), file).expect(400, "invalid_request")["error"]["message"]
    assert Game.objects.count() == 6


@pytest.mark.parametrize(
    "change", [{"ended_at": "2001-01-01T00:00Z"}, {"started_at": "2999-01-01T00:00Z"}], ids=str
)
def test_a_time_that_cannot_be_true_is_moved_and_costs_no_game(export, change):
    export["games"][1] |= change
    assert counts(Player(), export) == {"added": 6}
    for game in Game.objects.exclude(ended_at=None):
        assert game.created_at <= game.started_at <= game.ended_at <= timezone.now()


def test_a_file_past_the_limit_is_told_to_come_in_parts(player):
    assert "parts" in load(player, b" " * 5_000_000).expect(413, "too_large")["error"]["message"]


def test_a_fresh_start_erases_nothing_and_can_be_undone(player, export, wait):
    kept = {path: player.get(path) for path in ("games/", "stats/site/", "stats/daily/", "me/")}
    before = player.get("stats/")
    since = player.send("POST", "stats/reset/").expect(200)["since"]
    assert {path: player.get(path) for path in kept} == kept
    for query in ("", "?since=2000-01-01"):
        fresh = player.get(f"stats/{query}")
        assert (fresh["since"], list(fresh["modes"])) == (since, ["draw1", "draw3"])
        totals = fresh["modes"]["draw1"]  # the game in play counts
        assert [totals[name] for name in ("played", "won", "best_time_ms")] == [1, 0, None]
    assert [row["played"] for row in player.get("stats/timeline/")["results"]] == [1]

    newcomer = Player()
    load(newcomer, player.get("me/export/")).expect(200)
    assert newcomer.get("stats/") == player.get("stats/")
    newcomer.send("DELETE", "stats/reset/").expect(200)
    assert newcomer.get("stats/") == before

    wait(1)
    player.load(WIN_1)
    assert [player.results(1)[name] for name in ("played", "won", "best_streak")] == [2, 1, 1]
    player.send("DELETE", "me/").expect(204)
    assert newcomer.get("stats/site/")["modes"]["draw1"]["played"] == 0

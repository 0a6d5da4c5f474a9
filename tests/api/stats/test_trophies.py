from datetime import UTC, datetime, timedelta

import pytest

from games.api.stats.trophy_words import TROPHIES
from games.stats import trophies
from tests.support import jobs
from tests.support.players import Player
from tests.support.server import ROOT
from tests.support.tables import WIN_1, WIN_3

START = datetime(2026, 1, 1, tzinfo=UTC)
PLAIN_WIN = trophies.Ended(
    START, 0, 1, 0, "won", "", False, 150, 400_000, 208, 1, 1, 50, None, True
)


def cabinet(player):
    return {row["id"]: row for row in player.get("stats/trophies/")["results"]}


def earned(player):
    return {name for name, row in cabinet(player).items() if row["earned_at"]}


@pytest.fixture
def after(monkeypatch):
    """The trophies for games that differ in these ways from a plain win."""

    def play(*changes):
        games = [
            PLAIN_WIN._replace(**{"deal": at, "ended_at": START + timedelta(at)} | each)
            for at, each in enumerate(changes)
        ]
        monkeypatch.setattr(trophies, "_ended_games", lambda _: games)
        return {row["id"]: row for row in trophies.trophies(0, [], UTC)}

    return play


def test_every_trophy_has_its_words_and_its_picture():
    art = (ROOT / "frontend/static/frontend/trophies/art.svg").read_text()
    assert list(TROPHIES) == list(trophies.GOALS)
    assert [
        name for name in (*TROPHIES, "bronze", "silver", "gold") if f'id="{name}"' not in art
    ] == []


@pytest.mark.parametrize(
    ("trophy", "game", "near_miss"),
    [
        ("draw-3", {"draw": 3}, {"status": "abandoned"}),
        ("hard", {"level": "hard"}, {"assisted": True}),
        ("expert", {"level": "expert"}, {"level": "hard"}),
        ("one-pass", {"passes": 1}, {"passes": 3}),
        ("vegas-profit", {"passes": 1, "status": "abandoned", "vegas": 3}, {"vegas": -2}),
        ("vegas-profit", {"passes": 3, "draw": 3}, {"draw": 1}),
        ("quick", {"elapsed_ms": 179_999}, {"elapsed_ms": 180_000}),
        ("few-moves", {"cursor": 120}, {"cursor": 121}),
        ("unaided", {"hints": 0, "undos": 0}, {"undos": 1}),
        ("no-mistake", {"hints": 0}, {"mistake_counts": {"wrong_king": 1}}),
        ("no-mistake", {"hints": 0}, {"is_analyzed": False}),
    ],
)
def test_a_feat_is_earned_by_the_first_game_that_does_it(after, trophy, game, near_miss):
    found = after({}, game | near_miss, game, game)[trophy]
    assert (found["earned_at"], found["progress"]) == (START + timedelta(2), 1)


def test_progress_is_the_furthest_so_far(after):
    lost = {"status": "abandoned"}
    found = after({}, {}, {"draw": 3} | lost, {"accuracy": 90}, lost, {"deal": 4})
    progress = {name: found[name]["progress"] for name in ("streak", "wins-25", "accurate")}
    assert progress == {"streak": 3, "wins-25": 4, "accurate": 1}
    assert found["comeback"]["earned_at"] == START + timedelta(5)


def test_a_habit_is_overcome_by_ten_real_games_without_it(after):
    habit = [{"mistake_counts": {"weaker_move/idle_stock_card": 1}}] * 3
    proves_nothing = [{"cursor": 5}, {"assisted": True}, {"draw": 3}]
    assert after(*habit[:2], *[{}] * 10)["habit"]["progress"] == 0
    assert after(*habit, *[{}] * 9, *proves_nothing)["habit"]["progress"] == 9
    assert after(*habit, *[{}] * 5, {"is_analyzed": False}, *[{}] * 9)["habit"]["progress"] == 5
    assert after(*habit, *[{}] * 12)["habit"]["earned_at"] == START + timedelta(12)


def test_imports_and_joins_earn_them_once_and_a_fresh_start_takes_none(player):
    player.load(WIN_3)
    player.load(WIN_1)
    jobs.do_all()
    before, file = cabinet(player), player.get("me/export/")
    assert {"first-win", "draw-3", "unaided"} <= earned(player)
    other = Player()
    for _ in range(2):
        other.send("POST", "me/import/", file).expect(200)
    jobs.do_all()
    assert cabinet(other) == before
    other.send("POST", "me/join/", {"code": player.send("POST", "me/links/").body["code"]})
    player.send("POST", "stats/reset/").expect(200)
    assert cabinet(player) == before
    assert before["wins-25"]["progress"] == 2


def test_each_is_announced_once_on_whichever_device_or_server(player):
    player.load(WIN_1)
    body = {"ids": ["first-win"]}
    assert cabinet(player)["first-win"]["new"]
    player.send("POST", "stats/trophies/seen/", body).expect(204)
    mover, host = Player(), Player()
    mover.send("POST", "me/import/", player.get("me/export/")).expect(200)
    player.send("POST", "me/join/", {"code": host.send("POST", "me/links/").body["code"]})
    for each in (mover, host):
        assert [cabinet(each)[name]["new"] for name in ("first-win", "unaided")] == [False, True]

import pytest

from games.engine.ruleset import Ruleset
from games.jobs import pool
from games.models import Job
from games.solver.findings import Analysis, Cause, Kind, Moment, Why
from games.stats import strength
from tests.support import jobs
from tests.support.players import Player

BEST, SLOPE, _ = strength.SCALES[Ruleset(1)]


@pytest.fixture
def leave(monkeypatch, wait):
    """Ends a game whose analysis finds that much lost, and perhaps one mistake for it."""
    numbers, usual, found = iter(range(1, 999)), pool.shared().run, []

    def run(question, *arguments, **manner):
        if question == "analyze":
            return found[-1]
        return usual(question, *arguments, **manner)

    def play(player, lost, why=None, undos=0, **deal):
        moments = [Moment(1, Kind.MISTAKE, lost, 0, Cause(why))] if why else []
        found.append(Analysis([0.5, 0.5], moments, 90, "winnable", None, True, lost))
        game = player.start("draw", **{"deal": next(numbers), "draw": 1} | deal)
        for command in ["undo", "redo"] * undos:
            player.do(command)
        player.start()
        wait(1)
        Job.objects.filter(kind="verdict").delete()
        jobs.do_all()
        return game

    monkeypatch.setattr(pool.shared(), "run", run)
    return play


def test_strength_comes_with_the_tenth_game_and_is_the_same_everywhere(player, leave):
    for lost in [0.1, 0.3] * 5:
        assert player.results(1)["strength"] is None
        leave(player, lost)
    found = player.results(1)["strength"]
    assert (found["value"], found["games"]) == (pytest.approx(BEST - SLOPE * 0.2, abs=1e-3), 10)
    assert 0.05 < found["margin"] < 0.2
    assert player.get("stats/?since=2000-01-01")["modes"]["draw1"]["strength"] == found
    assert player.get("stats/timeline/?interval=month")["results"][-1]["strength"] == found["value"]
    assert player.get("stats/progress/")["trend"]["lately"] == found
    assert player.get("stats/?format=csv").splitlines()[1].endswith(f"{found['margin']},10")
    assert player.results(3)["strength"] is None
    assert "strength" not in player.get("stats/site/")["modes"]["draw1"]
    moved = Player()
    moved.send("POST", "me/import/", player.get("me/export/")).expect(200)
    Job.objects.filter(kind="verdict").delete()
    jobs.do_all()
    assert moved.results(1)["strength"]["games"] == 10
    player.send("POST", "stats/reset/").expect(200)
    assert player.results(1)["strength"] is None


def test_cards_that_were_seen_before_add_nothing(player, leave):
    def counted():
        return player.get("stats/progress/")["trend"]["games"]

    leave(player, 0, deal=500)
    leave(player, 0, deal=500)
    leave(player, 0, deal=501, draw=3)
    leave(player, 0, deal=501)
    assert counted() == 1
    guest = Player()
    leave(guest, 0, deal=500)
    guest.send("POST", "me/join/", {"code": player.send("POST", "me/links/").body["code"]})
    assert counted() == 1
    player.start(deal=502, draw=1)
    player.do("coach")
    leave(player, 0, deal=502)
    leave(player, 0, undos=4)
    assert counted() == 1


def test_progress_tells_a_change_from_noise_and_ranks_habits_by_cost(player, leave):
    for _ in range(10):
        leave(player, 0.5, Why.WRONG_KING)
    assert player.get("stats/progress/")["trend"]["change"] is None
    for _ in range(10):
        leave(player, 0.1, Why.UP_TOO_SOON)
    found = player.get("stats/progress/")
    assert (found["trend"]["change"], found["games"]) == ("better", 20)
    assert found["trend"]["curve"] == sorted(found["trend"]["curve"])
    assert [(h["theme"], h["cost"], h["lately"], h["earlier"]) for h in found["habits"]] == [
        ("which-king", 0.25, 0, 10),
        ("keep-down", 0.05, 10, 0),
    ]
    for lost in [0.9, 0] * 5:
        leave(player, lost)
    assert player.get("stats/progress/")["trend"]["change"] == "unclear"

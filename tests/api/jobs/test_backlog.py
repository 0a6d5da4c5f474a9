from types import SimpleNamespace

import pytest

from games.deals import deal_verdicts
from games.jobs import backlog, pool
from games.models import Game
from tests.support.tables import WIN_1, WIN_3


def leave(player, row):
    game = player.load(row, 1)
    player.start()
    return game["id"]


def test_a_deal_whose_verdict_keeps_failing_is_set_aside(player):
    bad, good = leave(player, WIN_1), leave(player, WIN_3)
    deck = Game.objects.get(pk=bad).deck
    Game.objects.filter(pk=bad).update(deck="AS")
    for _ in range(deal_verdicts.MAX_FAILURES):
        with pytest.raises((IndexError, StopIteration, RuntimeError, pool.QuestionFailedError)):
            deal_verdicts.judge_all()
    assert deal_verdicts.judge_all() is False
    assert Game.objects.get(pk=good).deal_verdict == "winnable"
    assert backlog.counts()[0][1:] == (0, 1)

    Game.objects.filter(pk=bad).update(deck=deck)
    assert backlog.try_again() == 1
    deal_verdicts.judge_all()
    assert Game.objects.get(pk=bad).deal_verdict == "winnable"


def test_a_busy_solver_sets_nothing_aside(player, monkeypatch):
    leave(player, WIN_1)
    monkeypatch.setattr(pool, "LONGEST_WAIT_SECONDS", 0)
    for _ in range(deal_verdicts.MAX_FAILURES):
        with pytest.raises(pool.SolverUnavailableError):
            deal_verdicts.judge_all()
    assert backlog.counts()[0][1:] == (1, 0)


def test_the_search_for_a_rare_level_ends_at_the_limit(player, monkeypatch):
    clock, run = [0.0], pool.Pool.run

    def slowly(self, name, *arguments):
        answer = run(self, name, *arguments)
        clock[0] += 25
        return "" if name == "grade" else answer

    monkeypatch.setattr(pool, "time", SimpleNamespace(monotonic=lambda: clock[0]))
    monkeypatch.setattr(pool.Pool, "run", slowly)
    refusal = player.send("POST", "games/", {"level": "easy"}).expect(503, "unavailable")
    assert refusal["error"]["part"] == "solver"
    assert clock[0] == 125

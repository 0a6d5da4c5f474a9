import random

import pytest

from games.deals import winnable
from games.engine.deal import deal, numbered_deck
from games.engine.ruleset import RULESETS, Ruleset
from games.models import WinnableDeal
from games.solver.odds.grading import grade
from games.solver.slices import finish
from games.solver.verdicts import Level
from tests.support import jobs
from tests.support.tables import OPENING, WIN_1, rows

VEGAS_1, VEGAS_3 = rows("limited")


@pytest.mark.parametrize(("draw", "passes"), [(1, 1), (1, 3), (3, 1), (3, 3)])
def test_the_passes_run_out_and_undo_gives_one_back(player, draw, passes):
    one_pass = ["draw"] * (24 // draw)
    assert player.start(deal=5, draw=draw, passes=passes)["recycles_left"] == passes - 1
    game = player.play([*one_pass, "recycle"] * (passes - 1) + one_pass)
    assert (game["recycles_left"], "recycle" in game["legal"]) == (0, False)
    assert player.attempt("move", moves="recycle").body["error"]["reason"] == "no_passes_left"
    assert player.do("undo", to=0)["recycles_left"] == passes - 1


def test_undo_and_redo_restore_the_score(player):
    scores = [player.start(**OPENING)["score"]]
    scores += [player.play(move)["score"] for move in ("AC>f", "2C>f", "6H>t1")]
    assert [each["standard"] for each in scores] == [0, 15, 30, 35]
    assert [each["vegas"] for each in scores] == [-52, -47, -42, -42]
    assert [player.do("undo")["score"] for _ in range(3)] == scores[-2::-1]
    assert [player.do("redo")["score"] for _ in range(3)] == scores[1:]


def test_a_limited_mode_has_its_own_results_and_bank(player, wait):
    assert set(player.get("stats/")["modes"]) == {"draw1", "draw3"}
    player.load(VEGAS_1, -1)
    for seconds in (15, 15, 5):
        wait(seconds)
        player.do("clock", running=True)
    score = player.play(VEGAS_1["moves"].split()[-1:])["score"]
    assert (score["vegas"], score["bonus"]) == (208, 20_000)
    player.start("draw", deal=5, passes=1)
    for query in ("", "?kind=numbered"):
        modes = player.get(f"stats/{query}")["modes"]
        own = modes["draw1_passes1"]
        assert (own["played"], own["vegas_bank"], modes["draw1"]["played"]) == (2, 156, 0)
        assert own["best_score"] == score["standard"] + 20_000
    assert player.get("stats/timeline/")["results"] == []
    assert player.get("stats/timeline/?passes=1")["results"][0]["played"] == 2
    assert [len(player.get(f"games/?passes={each}")["results"]) for each in (1, 3)] == [2, 0]


def test_the_coach_and_the_review_keep_to_the_limit(player):
    player.load(VEGAS_1, 0)
    player.play(["draw"] * 24)
    coaching = player.do("coach")
    assert (coaching["verdict"], coaching["deal_verdict"]) == ("unwinnable", "winnable")
    lost = player.game["id"]
    player.start()
    review = player.get(f"games/{lost}/review/")
    player.load(VEGAS_1, 0)
    assert player.play(["draw"] * review["last_winnable"] + review["line"])["status"] == "won"


@pytest.mark.parametrize("level", list(Level))
def test_a_level_gives_a_proved_deal_of_that_level(player, level):
    game = player.start(level=level)
    assert (game["kind"], game["level"]) == ("winnable", level)
    assert finish(grade(deal(numbered_deck(game["deal"]), Ruleset(1)))) == level


def test_every_mode_is_stocked(db):
    winnable.restock_the_rest()
    assert {each.ruleset for each in WinnableDeal.objects.exclude(level="")} == set(RULESETS)


def test_an_ended_game_is_graded(player):
    player.load(WIN_1)
    assert player.game["level"] is None
    jobs.do_all()
    level = player.get("games/")["results"][0]["level"]
    won = {each: player.get(f"stats/?level={each}")["modes"]["draw1"]["won"] for each in Level}
    assert won == {each: int(each == level) for each in Level}
    assert sum(won.values()) == 1


@pytest.mark.parametrize(
    "body",
    [
        {"passes": 2},
        {"passes": 0},
        {"passes": True},
        {"level": "nice"},
        {"level": "easy", "deal": 5},
        {"level": "easy", "kind": "random"},
    ],
)
def test_bad_passes_or_levels_are_refused_by_name(player, body):
    assert next(iter(body)) in str(player.send("POST", "games/", body).expect(400))


@pytest.mark.parametrize("ruleset", RULESETS)
def test_undos_and_redos_leave_each_line_with_its_first_score(player, ruleset):
    chance, line, undone = random.Random(ruleset.name), [], []
    scores = {(): player.start(deal=5, **ruleset._asdict())["score"]}
    for _ in range(80):
        roll = chance.random()
        if line and (roll < 0.25 or not player.game["legal"]):
            undone.append(line.pop())
            player.do("undo")
        elif undone and roll < 0.6:
            line.append(undone.pop())
            player.do("redo")
        else:
            line.append(chance.choice(player.game["legal"]))
            undone.clear()
            player.play(line[-1])
        assert scores.setdefault(tuple(line), player.game["score"]) == player.game["score"]
    assert 10 < len(scores) < 70

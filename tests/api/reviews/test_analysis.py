import csv
import io
from collections import Counter
from importlib import import_module
from types import SimpleNamespace
from uuid import uuid4

import pytest
from django.apps import apps
from django.db import connection

from games.engine import notation
from games.jobs import pool
from games.models import Job, Mistake
from tests.support import jobs
from tests.support.analyses import casual_game
from tests.support.players import Player
from tests.support.tables import WIN_1, rows

LOST = rows("mistakes")[1]
LINE = LOST["moves"].split()


def ended(player, row=LOST, moves=None):
    game = player.load(row, moves)
    player.start(draw=1)
    return game


def analysis_of(player, game, **headers):
    jobs.do_all()
    return player.send("GET", f"games/{game['id']}/analysis/", None, headers).expect(200)


def test_an_analysis_is_a_job_that_names_the_mistake_and_marks_nothing(player):
    path = f"games/{player.load(LOST)['id']}/analysis/"
    player.send("GET", path).expect(409, "game_not_over")
    player.start()
    waiting = player.send("GET", path)
    assert (waiting.status, waiting.headers["Retry-After"]) == (202, "1")
    Player().send("GET", path).expect(404)
    jobs.do_all()
    found = player.get(path)
    (mistake,) = (each for each in found["moments"] if each["move"] == LOST["mistake"])
    assert mistake["message"] == (
        "The six of diamonds took the only free place for the stock’s six of hearts. "
        "Playing the six of hearts instead would have let you reach the eight of spades in the "
        "stock. That is probably what cost you. This cut your chance from 64% to 31%."
    )
    before, after = found["chances"][LOST["mistake"] - 1 :][:2]
    assert mistake["cost"] == pytest.approx(before - after)
    assert (found["deal_verdict"], found["losing_move"]) == ("winnable", LOST["mistake"])
    assert "Karo" in str(player.send("GET", path, None, {"Accept-Language": "de"}).body)
    assert not player.load(LOST, 1)["assisted"]
    assert player.get(path)["losing_move"] is player.get(path)["deal_verdict"] is None


def test_without_the_solver_nobody_is_told_to_wait(player, monkeypatch):
    game = ended(player, moves=3)
    monkeypatch.setattr(pool, "shared", lambda: pool.Pool(0))
    player.send("GET", f"games/{game['id']}/analysis/").expect(503, "unavailable")
    assert set(Job.objects.values_list("tries", "wanted")) == {(0, False)}


def test_accuracy_and_mistakes_reach_history_and_statistics(player):
    games = [ended(player), ended(player, moves=3)]
    assert player.results(3)["average_accuracy"] is None
    found = [analysis_of(player, game) for game in games]
    accuracies = [each["accuracy"] for each in found]
    assert [row["accuracy"] for row in player.get("games/")["results"]] == accuracies[::-1]
    for totals in (
        player.results(3),
        player.get("stats/?since=2000-01-01")["modes"]["draw3"],
        player.get("stats/site/")["modes"]["draw3"],
        player.get("stats/timeline/")["results"][0],
    ):
        assert totals["average_accuracy"] == sum(accuracies) / 2
    reasons = [m["reason"] for each in found for m in each["moments"] if m["kind"] == "mistake"]
    counted = player.get("stats/mistakes/")
    assert counted["games"] == 2
    assert {row["reason"]: row["count"] for row in counted["results"]} == {
        reason: reasons.count(reason) for reason in reasons
    }
    causes = [m["cause"] for each in found for m in each["moments"] if m["kind"] == "mistake"]
    for query in ("by=cause", "by=cause&since=2000-01-01"):
        by_cause = {row["cause"]: row for row in player.get(f"stats/mistakes/?{query}")["results"]}
        assert {name: row["count"] for name, row in by_cause.items()} == Counter(causes)
        assert by_cause["left_game"]["theme"] is None
        assert by_cause["blocks_stock_card"]["theme"] == "which-twin"
    assert player.get("stats/mistakes/?draw=1") == {"games": 0, "results": []}
    player.send("DELETE", "me/").expect(204)
    assert Player().get("stats/site/")["modes"]["draw3"]["average_accuracy"] is None
    assert not Mistake.objects.exists()


@pytest.mark.parametrize(
    ("path", "last"),
    [
        ("games/", ["bonus", "accuracy", "hints", "undos"]),
        (
            "stats/",
            ["vegas_bank", "average_accuracy", "strength", "strength_margin", "strength_games"],
        ),
        ("stats/timeline/", ["passes", "average_accuracy", "strength"]),
    ],
)
def test_new_columns_come_after_the_released_ones(player, path, last):
    assert next(csv.reader(io.StringIO(player.get(path + "?format=csv"))))[-len(last) :] == last


def test_a_left_game_that_gains_moves_is_analyzed_again(player):
    game = ended(player, moves=3)
    analysis_of(player, game)
    more = {"keep": 3, "moves": LINE[3:6], "cursor": 6, "status": "abandoned"}
    player.send("POST", f"games/{game['id']}/sync/", more | {"version": 2}).expect(200)
    assert (player.results(3)["average_accuracy"], Mistake.objects.count()) == (None, 0)
    assert len(analysis_of(player, game)["chances"]) == 7


def test_a_try_from_a_point_never_counts(player):
    origin = {"game": ended(player)["id"], "moves": 20}
    for _ in range(2):
        game = player.start(origin=origin, request_id="once")
    assert (game["kind"], game["draw"], player.line()) == ("custom", 3, LINE[:20])
    assert game["board"] == Player().load(LOST, 20)["board"]
    player.do("undo")
    player.start()
    assert (player.results(3)["played"], Job.objects.filter(kind="analysis").count()) == (1, 1)


def test_a_bad_origin_is_refused_with_its_cause(player):
    won = player.load(WIN_1)
    open_game = player.start("draw")
    for body, status, words in (
        ({"origin": {"game": open_game["id"], "moves": 0}}, 409, "not over"),
        ({"origin": {"game": str(uuid4()), "moves": 0}}, 404, "no such game"),
        ({"origin": {"game": won["id"], "moves": won["moves"]}}, 400, "origin.moves"),
        ({"origin": {"game": won["id"], "moves": 0}, "draw": 3}, 400, "origin, draw"),
    ):
        assert words in player.send("POST", "games/", body).expect(status)["error"]["message"]
    assert player.current()["id"] == open_game["id"]


def test_hints_and_undos_are_counted_once_whoever_reports_them(player):
    game = player.start("draw draw", deal=7, draw=1)
    hint = player.do("hint")
    assert hint["move"] == "draw"
    assert (hint["short"], hint["simple"]) == ("Draw. A card that you can play is coming.", False)
    assert (hint["target"], "ace of diamonds" in hint["message"]) == ("AD>f", True)
    game = player.do("undo")
    report = {"version": game["version"], "keep": 2, "cursor": 1}
    for counts, stored in (({"hints": 1, "undos": 0}, (1, 1)), ({"hints": 4, "undos": 2}, (4, 2))):
        player.attempt("sync", **report | counts).expect(200)
        (row,) = player.get("games/")["results"]
        assert (row["hints"], row["undos"]) == stored
    player.attempt("sync", **report, hints=10**12).expect(400)


def mistakes_in(found):
    return [each for each in found["moments"] if each["kind"] == "mistake"]


def test_the_coachs_moves_are_no_mistakes_here_or_after_an_import(player):
    player.start(deal=102, draw=3)
    while not player.game["can"]["finish"]:
        player.play([player.do("coach")["move"]])
    game = player.do("finish")
    found = analysis_of(player, game)
    assert (mistakes_in(found), found["has_decisions"]) == ([], False)
    line, retry = player.line(), player.start(origin={"game": game["id"], "moves": 60})
    assert player.get(f"games/{retry['id']}/record/")["advised"] == [*range(1, 61)]
    moved = Player()
    moved.send("POST", "me/import/", player.get("me/export/")).expect(200)
    again = analysis_of(moved, moved.get("games/")["results"][0])
    assert (mistakes_in(again), again["advised"]) == ([], found["advised"])
    unadvised = Player()
    unadvised.start(line, deal=102, draw=3)
    assert mistakes_in(analysis_of(unadvised, unadvised.game))


def test_a_hint_that_the_page_gave_is_no_mistake_unless_another_move_took_its_place(player):
    number = LOST["mistake"]
    for advised, is_flagged in (([number], False), ([number - 1], True)):
        game = player.load(LOST, 10)
        report = {"keep": 10, "moves": LINE[10:], "cursor": len(LINE), "advised": advised}
        player.attempt("sync", version=game["version"], **report).expect(200)
        player.start()
        assert (number in [m["move"] for m in mistakes_in(analysis_of(player, game))]) == is_flagged


def test_a_mistake_says_if_its_card_had_not_been_drawn(player):
    line = notation.format_moves(casual_game(7005, 1)[1])
    found = analysis_of(player, ended(player, {"deal": 7005, "draw": 1, "moves": " ".join(line)}))
    seen = {bool(each["unseen"]): each for each in mistakes_in(found)}
    assert seen[True]["message"].endswith("Looking through the stock first would have shown it.")
    assert (seen[True]["lesson"], seen[False]["lesson"]) == (
        "unseen_stock_card",
        seen[False]["cause"],
    )
    for each in mistakes_in(found):
        Player().start(line[: each["move"] - 1] + each["plan"], deal=7005, draw=1)


def test_a_retry_adds_no_drills(player):
    game = ended(player)
    analysis_of(player, game)
    count = player.get("drills/")["mistakes"]
    retry = player.start(origin={"game": game["id"], "moves": len(LINE)})
    player.start()
    player.send("GET", f"games/{retry['id']}/analysis/").expect(202)
    assert mistakes_in(analysis_of(player, retry))
    assert player.get("drills/")["mistakes"] == count > 0


def test_an_analysis_from_an_earlier_release_is_made_again_when_it_is_opened(player, monkeypatch):
    game = ended(player)
    fresh, counts = analysis_of(player, game), player.get("stats/mistakes/?by=cause")
    migration = import_module("games.migrations.0017_causes_and_strength")
    migration.take_out(apps, SimpleNamespace(connection=connection))
    path = f"games/{game['id']}/analysis/"
    with monkeypatch.context() as without_solver:
        without_solver.setattr(pool, "shared", lambda: pool.Pool(0))
        assert {each["cause"] for each in mistakes_in(player.get(path))} <= {"unknown", "left_game"}
    player.send("GET", path).expect(202)
    assert (analysis_of(player, game), player.get("stats/mistakes/?by=cause")) == (fresh, counts)

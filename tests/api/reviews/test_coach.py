import pytest

from games.deals import winnable
from games.engine import notation, rules
from games.jobs import pool
from games.models import WinnableDeal
from tests.support.tables import LOST_IN_DRAW_3, WIN_1, WIN_3, position_of, reference

LOST = reference("positions", "unwinnable")
HOPELESS = reference("deals", "unwinnable", draw=1)


@pytest.fixture
def no_solver(monkeypatch):
    return lambda: monkeypatch.setattr(pool, "shared", lambda: pool.Pool(0))


def follow_coach(player):
    while player.game["status"] != "won":
        player.play(player.do("coach")["move"])


def test_the_coach_marks_the_game_for_good_without_a_new_version(player):
    before = player.load(WIN_3, 3)
    assert player.do("coach")["last_winnable"] == 3
    after = player.current()
    assert (after["assisted"], after["version"]) == (True, before["version"])
    assert after["seq"] > before["seq"]
    assert player.do("undo", to=0)["assisted"]


def test_the_coach_keeps_its_line_and_an_assisted_win_sets_no_record(player, no_solver):
    player.load(WIN_3, 0)
    player.do("coach")
    no_solver()
    follow_coach(player)
    results = player.results(3)
    assert (results["won"], results["best_time_ms"], results["fewest_moves"]) == (1, None, None)


def test_going_back_leads_to_a_win(player):
    player.load(LOST)
    coaching = player.do("coach")
    assert (coaching["verdict"], coaching["deal_verdict"]) == ("unwinnable", "winnable")
    assert coaching["move"] is None
    player.do("undo", to=coaching["last_winnable"])
    follow_coach(player)


def test_a_deal_that_never_could_be_won(player):
    player.load({**HOPELESS, "moves": "draw"})
    coaching = player.do("coach")
    assert (coaching["deal_verdict"], coaching["last_winnable"]) == ("unwinnable", None)


def test_out_of_budget_the_coach_cannot_tell(player, monkeypatch):
    monkeypatch.setattr("games.reviews.advice.BUDGET_MS", 0)
    player.load(HOPELESS)
    assert player.do("coach")["verdict"] == "unknown"


def test_a_review_finds_the_losing_move_and_leaves_the_game_unmarked(player):
    path = f"games/{player.load(LOST)['id']}/"
    for route in ("review/", "replay/"):
        player.send("GET", path + route).expect(409, "game_not_over")
    player.start()
    review = player.get(path + "review/")
    assert (review["deck"], review["losing_move"]) == (LOST["deck"], review["last_winnable"] + 1)
    start = position_of(LOST, review["last_winnable"])
    assert rules.replay(start, notation.parse_moves(review["line"])).won
    assert not player.get(path)["assisted"]
    assert not player.current()["assisted"]


def test_a_deal_once_reviewed_is_assisted_in_any_form_and_in_a_restart_under_way(player):
    first = player.load(WIN_1, 5)
    assert not player.load(WIN_1, 2)["assisted"]
    player.get(f"games/{first['id']}/review/")
    assert player.current()["assisted"]
    assert player.start(deck=WIN_1["deck"], draw=3)["assisted"]
    assert not player.load(WIN_3, 0)["assisted"]


def test_without_the_solver_hints_are_plain_and_the_rest_is_503(player, no_solver):
    no_solver()
    before = player.start(deal=42)
    assert player.do("hint")["move"] in before["legal"]
    for reply in (player.attempt("coach"), player.send("POST", "games/", {"kind": "winnable"})):
        reply.expect(503, "unavailable")
        assert reply.headers["Retry-After"]
    assert player.current() == before


def test_winnable_deals_come_from_the_stock_without_the_solver(player, no_solver, monkeypatch):
    monkeypatch.setattr(winnable, "STOCK_SIZE", 1)
    while winnable.restock():
        pass
    stocked = WinnableDeal.objects.get(draw=3).number
    no_solver()
    player.send("PATCH", "me/", {"options": {"winnable": True}}).expect(200)
    for _ in range(2):
        game = player.start(draw=3, request_id="a")
        assert (game["kind"], game["deal"]) == ("winnable", stocked)
    assert player.start(kind="random")["kind"] == "random"


def test_with_an_empty_stock_lost_deals_are_passed_over(player, monkeypatch):
    numbers = iter([LOST_IN_DRAW_3, WIN_3["deal"]])
    monkeypatch.setattr(winnable, "random_number", lambda: next(numbers))
    assert player.start(kind="winnable", draw=3)["deal"] == WIN_3["deal"]

from collections import Counter

import pytest
from hypothesis import given

from games.engine import hint as plain
from games.engine import rules
from games.engine.blindfold import blindfolded
from games.engine.claims import of_plans
from games.engine.claims.values import Scene
from games.engine.deal import deal, numbered_deck
from games.engine.ruleset import RULESETS, Ruleset
from games.solver.odds.advice import advise
from games.solver.odds.hints import hint
from tests.engine.test_hint import follow
from tests.engine.test_rules import positions
from tests.support.judged_games import hinted_moves
from tests.support.tables import position_of, rows, shuffle_hidden, wander


@given(positions)
def test_hints_do_not_peek_and_are_the_same_every_time(position):
    assert hint(position) == hint(shuffle_hidden(position, 1))


@pytest.mark.parametrize("row", rows("dead-ends"))
def test_no_moves_left_is_still_the_truth(row):
    assert (hint(position_of(row)).move is None) == row["stuck"]


@pytest.mark.parametrize("draw", [1, 3])
@pytest.mark.parametrize("number", range(1, 4))
def test_hints_never_circle_even_after_aimless_play(number, draw):
    end = follow(wander(number, draw, 150), hint)
    assert plain.hint(end).move is None


def test_sparing_a_card_that_would_come_down_starts_no_circle():
    assert follow(deal(numbered_deck(777), Ruleset(3)), hint).won


def test_sampling_wins_a_game_that_plain_hints_lose():
    starts = (deal(numbered_deck(number), Ruleset(3)) for number in range(1, 11))
    assert any(not follow(start).won and follow(start, hint).won for start in starts)


@pytest.mark.parametrize(
    ("number", "ruleset"),
    [
        *((7, ruleset) for ruleset in RULESETS),
        (114, Ruleset(3)),  # the stock was turned to a card that lay in a column
        (31, Ruleset(3)),
        (16, Ruleset(1, 1)),  # a card came down for nothing
        (106, Ruleset(1)),
        (3020, Ruleset(3)),
        (26, Ruleset(1)),
        (496, Ruleset(1)),
        (113, Ruleset(1)),  # a card was not needed yet, and the next hint played it
    ],
    ids=str,
)
def test_every_hint_is_true_and_of_one_mind_with_the_next(number, ruleset):
    forms, idle_cards = Counter(), []
    position = deal(numbered_deck(number), ruleset)
    moves = hinted_moves(position, forms, idle_cards)
    assert idle_cards == []
    assert forms["This turns over a face-down card."]
    for move in moves[:40]:
        assert advise(position) == advise(shuffle_hidden(position, 1))
        assert move == hint(position).move
        position, _ = rules.play(position, move)


def test_a_card_that_would_take_a_needed_place_is_told_to_wait():
    row = rows("mistakes")[1]
    advice = advise(position_of(row, row["mistake"] - 1))
    assert advice.waiting[:3] == ("blocks_stock_card", "6D", "6H")


def test_a_waste_card_that_costs_nothing_is_played_without_waiting_for_a_use():
    position, idle = deal(numbered_deck(1), Ruleset(1)), 0
    while (advice := advise(position)).move and position.hidden_count:
        said = of_plans.in_full(Scene(blindfolded(position), advice.plan))
        idle += advice.reason == "plays_waste" and len(said) == 1
        position, _ = rules.play(position, advice.move)
    assert idle

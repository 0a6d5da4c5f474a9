import pytest
from hypothesis import given

from games.engine import hint as plain
from games.engine import rules
from games.engine.deal import deal, numbered_deck
from games.engine.ruleset import RULESETS, Ruleset
from games.solver.odds.advice import advise
from games.solver.odds.hints import hint
from tests.engine.test_hint import follow
from tests.engine.test_rules import positions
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


def test_sampling_wins_a_game_that_plain_hints_lose():
    starts = (deal(numbered_deck(number), Ruleset(3)) for number in range(1, 11))
    assert any(not follow(start).won and follow(start, hint).won for start in starts)


@pytest.mark.parametrize("ruleset", RULESETS, ids=lambda each: each.name)
def test_a_draw_leads_to_the_move_that_it_names_and_every_aim_is_a_real_card(ruleset):
    position, promised, aims = deal(numbered_deck(7), ruleset), None, 0
    while (advice := advise(position)).move:
        assert advice == advise(shuffle_hidden(position, 1))
        assert advice.move == hint(position).move
        assert promised in (None, advice.move if advice.move.card else advice.target)
        promised = None if advice.move.card else advice.target
        assert promised or advice.move.card or position.stock_is_unseen
        if advice.aim:
            purpose, card = advice.aim
            assert position.turns_a_card(card) == (purpose in ("makes_place", "leads_to"))
            aims += 1
        assert not advice.waiting or advice.waiting.card in {
            move.card for move in rules.legal_moves(position)
        }
        position, _ = rules.play(position, advice.move)
    assert aims


def test_a_card_that_would_take_a_needed_place_is_told_to_wait():
    row = rows("mistakes")[1]
    advice = advise(position_of(row, row["mistake"] - 1))
    assert advice.waiting[:3] == ("blocks_stock_card", "6D", "6H")


def test_a_waste_card_that_costs_nothing_is_played_without_waiting_for_a_use():
    position, idle = deal(numbered_deck(1), Ruleset(1)), 0
    while (advice := advise(position)).move and position.hidden_count:
        idle += advice.reason == "plays_waste" and not advice.aim
        position, _ = rules.play(position, advice.move)
    assert idle

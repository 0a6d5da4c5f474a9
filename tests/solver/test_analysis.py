from functools import cache
from itertools import pairwise

import numpy as np
import pytest

from games.engine import rules
from games.engine.cards import KING, PARENTS, RANK, TWIN
from games.engine.deal import deal, numbered_deck
from games.engine.ruleset import RULESETS, Ruleset
from games.engine.steps import reachable
from games.solver.exact.layout import lay_out_blindly
from games.solver.odds.choices import new_choices
from games.solver.odds.hints import hint
from games.solver.odds.network import untrained
from games.solver.odds.playouts import wins
from games.solver.training import rebuilding
from tests.support.analyses import analysis_of, careless_game, mistakes_of


def hinted_game(number, ruleset):
    position = dealt = deal(numbered_deck(number), ruleset)
    moves = []
    while move := hint(position).move:
        position, moves = rules.play(position, move)[0], [*moves, move]
    return dealt, moves, position.won


@pytest.mark.parametrize("ruleset", RULESETS, ids=lambda each: each.name)
def test_a_game_played_by_hint_has_no_mistake_and_ends_on_a_certainty(ruleset):
    dealt, moves, won = hinted_game(3, ruleset)
    analysis = analysis_of(dealt, moves)
    assert (mistakes_of(analysis), analysis.accuracy) == ([], 100)
    assert (len(analysis.chances), analysis.chances[-1]) == (len(moves) + 1, won)
    assert 0 < analysis.chances[0] < 1


@pytest.mark.parametrize("ruleset", RULESETS, ids=lambda each: each.name)
def test_cards_that_were_never_seen_change_nothing(ruleset):
    dealt, moves = careless_game(110, *ruleset)
    end = rules.replay(dealt, moves := moves[:14])
    unseen = [card for column in end.columns for card in column.hidden]
    unseen += end.stock if end.stock_is_unseen else ()
    swapped = dict(zip(unseen, reversed(unseen), strict=True))
    twin = deal(tuple(swapped.get(card, card) for card in numbered_deck(110)), ruleset)
    assert twin != dealt
    assert analysis_of(twin, moves)[:3] == analysis_of(dealt, moves)[:3]


@cache
def flagged():
    games = [(102, 1), (108, 1), (110, 3), (215, 3), (226, 3), (256, 3), (318, 3), (137, 1, 3)]
    return [
        (rules.replay(dealt, moves[: each.move - 1]), moves[each.move - 1], each)
        for dealt, moves in (careless_game(*game) for game in games)
        for each in mistakes_of(analysis_of(dealt, moves))
    ]


def test_every_cause_is_true_of_its_cards():
    for before, move, (_, _, high, low, (why, card, other, freed), better) in flagged():
        after, last = rules.play(before, move)[0], better[-1]
        end = rules.replay(before, better)
        assert high > low
        assert card == move.card
        assert why == "weaker_move" or last.card == other
        assert not freed or before.turns_a_card(freed)
        if why in ("blocks_stock_card", "wrong_twin"):
            assert (other, last.place) == (TWIN[card], move.place)
            assert (other in before.talon) == (why == "blocks_stock_card")
        if why == "wrong_king":
            assert RANK[card] == RANK[other] == KING
            assert all(column.cards for column in after.columns)
        if why == "up_too_soon":
            assert after.is_up(card)
            assert card in PARENTS[other]
        if why == "covers_card":
            assert any((other, card) in pairwise(up) for _, up in after.columns)
            assert end.is_up(other)
        if why == "regroups_stock":
            assert other in reachable(before).keys() - reachable(after).keys()
        if why == "passed_over" and better[0].card == other:
            assert other not in reachable(after)
    assert len({each.cause.why for _, _, each in flagged()}) >= 6


def test_leaving_a_good_game_counts_and_an_untouched_deal_does_not():
    dealt, moves, _ = hinted_game(3, Ruleset(1))
    analysis = analysis_of(dealt, moves[:9])
    (left,) = mistakes_of(analysis)
    assert (left.move, left.cause.why, left.before) == (10, "left_game", analysis.chances[-1])
    assert analysis.accuracy == round(100 * (1 - left.before))
    assert analysis_of(dealt, [])[1:3] == ([], 100)


def test_training_repeats_itself_and_learns():
    network, again = (rebuilding.train(Ruleset(1), 3) for _ in range(2))
    assert np.array_equal(network.inputs, again.inputs)
    deals = [lay_out_blindly(deal(numbered_deck(number), Ruleset(3))) for number in range(1, 400)]
    networks = untrained(np.random.default_rng(1)), rebuilding.train(Ruleset(3), 10)
    before, after = (sum(wins(*each, own, new_choices()) for each in deals) for own in networks)
    assert after > before

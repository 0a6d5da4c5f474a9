from collections import Counter

import numpy as np
import pytest

from games.engine import notation, rules
from games.engine.deal import deal, numbered_deck
from games.engine.ruleset import RULESETS, Ruleset
from games.solver.exact.layout import lay_out_blindly
from games.solver.odds.choices import new_choices
from games.solver.odds.hints import hint
from games.solver.odds.network import untrained
from games.solver.odds.playouts import wins
from games.solver.training import rebuilding
from tests.support.analyses import analysis_of, careless_game, casual_game, mistakes_of
from tests.support.judged_games import check_review
from tests.support.tables import rows

# Move 31 plays one black ten, where the other would have regrouped the stock.
FALSE_CAUSE = {
    "deal": 105,
    "draw": 3,
    "moves": "AH>f 2H>f draw QC>t3 8S>t4 6D>t7 KH>t1 4D>t3 5S>t7 draw draw draw draw draw JH>t1 "
    "draw draw 7H>t4 4C>t6 KD>t3 recycle draw 6S>t4 draw 5H>t4 3C>t7 draw draw AS>f draw TC>t1 "
    "3D>t4 9D>t1",
}


def game_of(row):
    dealt = deal(numbered_deck(row["deal"]), Ruleset.of(row))
    return dealt, notation.parse_moves(row["moves"])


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


def test_every_cause_is_true_of_its_cards_and_most_mistakes_have_one():
    games = [(102, 1), (108, 1), (110, 3), (215, 3), (226, 3), (256, 3), (318, 3), (137, 1, 3)]
    played = [*(careless_game(*game) for game in games), *(casual_game(n, 1) for n in range(1, 9))]
    found = [
        each
        for dealt, moves in played
        for each in check_review(dealt, moves, analysis_of(dealt, moves), Counter())
    ]
    causes = Counter(each["cause"] for each in found)
    assert len(causes) >= 7
    assert causes["idle_stock_card"]
    assert causes["unknown"] <= len(found) / 5
    assert {each["certain"] for each in found if each["cause"] != "unknown"} == {True, False}
    assert all(each["certain"] for each in found if each["reason"] != "weaker_move")


def test_a_twin_is_never_needed_to_free_what_the_played_card_frees_too():
    dealt, moves = game_of(FALSE_CAUSE)
    (mistake,) = check_review(dealt, moves, analysis_of(dealt, moves), Counter())[-1:]
    assert (mistake["move"], "to free" in mistake["message"]) == (31, False)
    assert "instead would have let you reach" in mistake["message"]


def test_an_advised_move_is_no_mistake_and_adds_nothing():
    dealt, moves = game_of(rows("mistakes")[0])
    own = analysis_of(dealt, moves)
    flagged = {each.move for each in mistakes_of(own)}
    assert own.accuracy < 95
    partly = analysis_of(dealt, moves, flagged)
    assert not flagged & {each.move for each in mistakes_of(partly)}
    assert partly.accuracy >= 95
    coached = analysis_of(dealt, moves[:20], range(1, 21), True)
    assert (mistakes_of(coached), coached.has_decisions, coached.chance_lost) == ([], False, None)


def test_advice_on_sound_moves_does_not_make_a_player_stronger():
    dealt, moves = casual_game(7005, 1)
    own = analysis_of(dealt, moves)
    harmless = [n for n in range(1, 30) if own.chances[n] == own.chances[n - 1]]
    assert analysis_of(dealt, moves, harmless).chance_lost >= own.chance_lost > 0.2


def test_leaving_a_good_game_counts_and_an_untouched_deal_does_not():
    dealt, moves, _ = hinted_game(3, Ruleset(1))
    analysis = analysis_of(dealt, moves[:9])
    (left,) = mistakes_of(analysis)
    assert (left.move, left.cause.why, left.before) == (10, "left_game", analysis.chances[-1])
    assert analysis.accuracy == 100  # it judges moves
    assert analysis_of(dealt, [])[1:3] == ([], 100)


@pytest.mark.long
def test_training_repeats_itself_and_learns():
    network, again = (rebuilding.train(Ruleset(1), 3) for _ in range(2))
    assert np.array_equal(network.inputs, again.inputs)
    deals = [lay_out_blindly(deal(numbered_deck(number), Ruleset(3))) for number in range(1, 400)]
    networks = untrained(np.random.default_rng(1)), rebuilding.train(Ruleset(3), 10)
    before, after = (sum(wins(*each, own, new_choices()) for each in deals) for own in networks)
    assert after > before

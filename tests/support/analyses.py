"""Analyses made in the test's own process, and careless games to make them of."""

import random

from games.engine import best, rules
from games.engine import hint as plain
from games.engine.deal import deal, numbered_deck
from games.engine.moves import Move
from games.engine.ruleset import Ruleset
from games.solver.odds.analysis import analyze
from games.solver.slices import finish


def analysis_of(dealt, moves):
    return finish(analyze(dealt, moves))


def mistakes_of(analysis):
    return [moment for moment in analysis.moments if moment.kind == "mistake"]


def careless_game(number, draw, passes=None):
    """It mostly taps any card that has somewhere useful to go, and plays until no move is left."""
    chance, moves = random.Random(number), []
    position = dealt = deal(numbered_deck(number), Ruleset(draw, passes))
    while (hinted := plain.hint(position).move) and len(moves) < 400:
        legal = rules.legal_moves(position)
        taps = [
            Move(card, place)
            for card, place in best.best_places(position, legal).items()
            if place == "f" or card in position.waste or position.turns_a_card(card)
        ]
        taps += [move for move in legal if not move.card and not (taps and chance.random() < 0.8)]
        moves.append(chance.choice(taps) if taps and chance.random() < 0.9 else hinted)
        position, _ = rules.play(position, moves[-1])
    return dealt, moves

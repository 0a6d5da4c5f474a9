"""Analyses made in the test's own process, and careless games to make them of."""

import random

from games.engine import best, rules
from games.engine import hint as plain
from games.engine.actions import action_of, is_reversible
from games.engine.deal import deal, numbered_deck
from games.engine.moves import Move
from games.engine.ruleset import Ruleset
from games.engine.steps import talon_steps
from games.solver.odds.analysis import analyze
from games.solver.odds.hints import hint
from games.solver.slices import finish


def analysis_of(dealt, moves, *advice):
    return finish(analyze(dealt, moves, *advice))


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


def casual_game(number, draw, passes=None, follows=0.0):
    """It plays the first thing that it sees, until no move is left.

    After each card move it may, with the chance `follows`, take Hint's way to the next one instead.
    """
    chance, moves, lowered, is_following = random.Random(number), [], set(), None
    position = dealt = deal(numbered_deck(number), Ruleset(draw, passes))
    while (simple := plain.hint(position).move) and len(moves) < 600:
        if is_following is None:
            is_following = chance.random() < follows
        move = hint(position).move if is_following else _first_in_sight(position, lowered) or simple
        if move.card and not is_reversible(position, action_of(move)):
            is_following, lowered = None, set()
        elif move.card and position.is_up(move.card):
            lowered.add(move.card)
        position, moves = rules.play(position, move)[0], [*moves, move]
    return dealt, moves


def _first_in_sight(position, lowered):
    """None if neither the table nor the stock has anything plain, so that it must look harder."""
    legal = rules.legal_moves(position)
    places = best.best_places(position, legal)
    bases = [column.cards[0] for column in position.columns if column.cards]
    taps = [
        *(move for move in legal if move.place == "f" and move.card not in lowered),
        *(Move(card, places[card]) for card in (*bases, *position.waste[-1:]) if card in places),
    ]
    can_draw = position.stock_is_unseen or any(talon_steps(position))
    return next(iter(taps), rules.stock_move(position) if can_draw else None)

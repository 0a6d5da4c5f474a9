"""What the Python engine says, for the page's engine to match: python -m tests.engine.cases"""

import json
import random
import sys

from games.engine import best, finish, hint, notation, rules, score
from games.engine.best_finish import best_finish
from games.engine.cards import CARDS
from games.engine.deal import LAST_DEAL, deal, numbered_deck
from games.engine.moves import (
    BEST,
    COLUMN_PLACES,
    DRAW,
    FOUNDATION,
    RECYCLE,
    IllegalMoveError,
    Move,
)
from games.engine.ruleset import RULESETS, UNLIMITED, Ruleset
from tests.support.tables import WINS, rows

PLACES = (FOUNDATION, BEST, *COLUMN_PLACES)
LONGEST_WALK = 160


def outcome(position, move):
    try:
        return str(rules.play(position, best.resolve(position, move))[1].move)
    except IllegalMoveError as illegal:
        return str(illegal.reason)


def facts(position, chance):
    legal = rules.legal_moves(position)
    tries = [DRAW, RECYCLE, *(Move(chance.choice(CARDS), chance.choice(PLACES)) for _ in range(4))]
    suggested, line = hint.hint(position), finish.finishing_line(position)
    return (
        legal,
        suggested.move,
        {
            "position": notation.format_position(position),
            "recycles": position.recycles,
            "vegas": score.vegas(position),
            "legal": notation.format_moves(legal),
            "best": best.best_places(position, legal),
            "safe": best.safe_cards(position, legal),
            "tries": {str(move): outcome(position, move) for move in tries},
            "hint": {"move": suggested.move and str(suggested.move), "reason": suggested.reason},
            "plan": list(map(str, hint.plan(position))),
            "finish": line and notation.format_moves(line),
            "canFinish": finish.can_finish(position, 10_000),
        },
    )


def count_lines(position, depth):
    moves = rules.legal_moves(position)
    if depth == 1:
        return len(moves)
    return sum(count_lines(rules.play(position, move)[0], depth - 1) for move in moves)


def standard_of(line, draw):
    standard = recycles = 0
    for played in line:
        standard += score.points(played, standard, draw, recycles)
        recycles += played.move == RECYCLE
    return standard


def walk(row, chance):
    """Hints lead deep into a game, and random moves and undos lead off the beaten track."""
    deck = notation.parse_deck(row["deck"]) if "deck" in row else numbered_deck(row["deal"])
    position, played = deal(deck, Ruleset.of(row)), []
    for move in notation.parse_moves(row.get("moves", "")):
        position, last = rules.play(position, move)
        played.append(last)
    yield {"start": row | {"deck": notation.format_deck(deck)}}
    careless = chance.choice((0.05, 0.2, 0.7))
    for turn in range(LONGEST_WALK):
        legal, suggested, found = facts(position, chance)
        found["standard"] = standard_of(played, position.ruleset.draw)
        if turn % 8 == 0 and found["finish"]:
            found["bestFinish"] = notation.format_moves(best_finish(position))
        if turn % 150 == 40:
            found["lines"] = [count_lines(position, depth) for depth in (1, 2, 3, 4)]
        if played and (not legal or chance.random() < 0.1):
            position = rules.take_back(position, played.pop())
            yield found | {"then": "undo"}
        elif legal:
            move = chance.choice(legal) if chance.random() < careless else suggested
            position, last = rules.play(position, move or chance.choice(legal))
            played.append(last)
            yield found | {"then": [str(last.move), last.source, last.turned]}


def starts(chance):
    yield from rows("dead-ends")
    yield from rows("endgames")
    yield from (row | {"moves": " ".join(row["moves"].split()[:-45])} for row in WINS)
    while True:
        yield {
            "deal": chance.randint(1, LAST_DEAL),
            **chance.choice(UNLIMITED + RULESETS)._asdict(),
        }


def write(count, file):
    chance = random.Random(1)
    for row in starts(chance):
        for case in walk(row, chance):
            count -= "then" in case
            file.write(json.dumps(case) + "\n")
        if count <= 0:
            return


if __name__ == "__main__":
    write(int(sys.argv[1]), sys.stdout)

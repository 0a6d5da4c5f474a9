"""Reference rows, and positions built for a test."""

import json
import random
from pathlib import Path

from games.engine import notation, rules
from games.engine.cards import CARDS
from games.engine.deal import deal, numbered_deck
from games.engine.position import Column, Position
from games.engine.ruleset import Ruleset


def rows(name):
    text = (Path(__file__).parent.parent / "data" / f"{name}.jsonl").read_text()
    return [json.loads(line) for line in text.splitlines()]


WINS = rows("wins")
WIN_1, WIN_3 = (next(row for row in WINS if row["draw"] == draw) for draw in (1, 3))


def position_of(row, moves=None):
    deck = notation.parse_deck(row["deck"]) if "deck" in row else numbered_deck(row["deal"])
    start = deal(deck, Ruleset.of(row))
    return rules.replay(start, notation.parse_moves(row.get("moves", ""))[:moves])


def table(*columns, stock="", waste="", up=(0, 0, 0, 0), draw=1):
    """A part of a table. A column is "hidden cards: face-up cards"; the stock's top is last."""
    parts = [column.rpartition(":") for column in (*columns, *[""] * (7 - len(columns)))]
    built = tuple(Column(tuple(down.split()), tuple(shown.split())) for down, _, shown in parts)
    return Position(Ruleset(draw), tuple(stock.split()), tuple(waste.split()), up, built)


def face_down(position):
    return [*position.stock, *(card for column in position.columns for card in column.hidden)]


def all_cards(position):
    shown = [card for column in position.columns for card in column.cards]
    return sorted([*face_down(position), *position.waste, *shown, *filter(position.is_up, CARDS)])


def wander(number, draw, moves):
    """A position after that many random legal moves."""
    chance, position = random.Random(number), deal(numbered_deck(number), Ruleset(draw))
    for _ in range(moves):
        if legal := rules.legal_moves(position):
            position, _ = rules.play(position, chance.choice(legal))
    return position


def shuffle_hidden(position, seed):
    """The same view, with the face-down column cards in other places."""
    cards = [card for column in position.columns for card in column.hidden]
    random.Random(seed).shuffle(cards)
    columns = [Column(tuple(cards.pop() for _ in down), up) for down, up in position.columns]
    return position._replace(columns=tuple(columns))


def reference(name, verdict, draw=3):
    return next(row for row in rows(name) if (row["verdict"], row["draw"]) == (verdict, draw))


def deck_with(tops, stock=""):
    """A deck with these face-up cards, from column 1 on, and these first in the stock."""
    chosen = dict(zip((0, 7, 13, 18, 22, 25, 27), tops.split(), strict=True))
    chosen |= dict(enumerate(stock.split(), 28))
    rest = (card for card in numbered_deck(1) if card not in chosen.values())
    return " ".join(chosen.get(at) or next(rest) for at in range(52))


_RUN = "QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS"
TALLEST = {
    "deck": deck_with("KD QC JD TC 8D 5C KS", _RUN),
    "draw": 1,
    "moves": " ".join(f"draw {card}>t7" for card in _RUN.split()),
}
# 6H has two homes, AC and 2C go up, and 9D has nowhere to go.
OPENING = {"deck": deck_with("7S 6H AC 2C 9D 7C KS", "3C AD"), "draw": 1}
LOST_IN_DRAW_3 = 2  # a deal number

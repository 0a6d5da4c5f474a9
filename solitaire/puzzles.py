"""One line of input to `solitaire solve`."""

import json
import re
from typing import Any

from games.engine import best, notation, rules
from games.engine.cards import Pile
from games.engine.deal import deal, numbered_deck
from games.engine.moves import IllegalMoveError
from games.engine.position import Position


def read_puzzle(text: str, draw: int, passes: int | None = None) -> Position:
    """Raises ValueError with the cause."""
    text = text.strip()
    if not text.startswith(("{", "[")):
        return deal(_deck(text.strip("\"'")), draw, passes)
    try:
        row = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"this is not JSON: {error}") from error
    return _position({"deck": row} if isinstance(row, list) else row, draw, passes)


def _deck(text: str) -> Pile:
    if re.search("[A-Za-z♠-♧]", text):
        return notation.parse_deck(text)
    return numbered_deck(notation.parse_deal(text))


def _position(row: dict[str, Any], default_draw: int, default_passes: int | None) -> Position:
    """Other fields are let through, so that rows can carry their own notes."""
    draw = str(default_draw if row.get("draw") is None else row["draw"]).removesuffix(".0")
    if draw not in ("1", "3"):
        raise ValueError(f'"draw" is {notation.quoted(draw)}, not 1 or 3')
    passes = str(row.get("passes", default_passes)).removesuffix(".0")
    if passes not in ("1", "3", "None"):
        raise ValueError(f'"passes" is {notation.quoted(passes)}, not 1, 3 or null')
    if row.get("deck") is not None:
        deck = notation.parse_deck(_words(row, "deck"))
    elif row.get("deal") is not None:
        deck = numbered_deck(notation.parse_deal(str(row["deal"])))
    else:
        raise ValueError('there is no "deck" or "deal"')
    position = deal(deck, int(draw), int(passes) if passes.isdecimal() else None)
    for number, move in enumerate(notation.parse_moves(_words(row, "moves")), 1):
        try:
            position, _ = rules.play(position, best.resolve(position, move))
        except IllegalMoveError as error:
            raise ValueError(f"move {number}, {error}") from error
    return position


def _words(row: dict[str, Any], field: str) -> str | list[str]:
    value = "" if row.get(field) is None else row[field]
    if not notation.is_text(value):
        raise ValueError(f'"{field}" is neither a string nor a list of strings')
    return value

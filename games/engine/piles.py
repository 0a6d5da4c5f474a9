"""A table written as JSON piles, as the Solvitaire solver has it.

Each pile runs from bottom to top, so the stock's last card is drawn first. In the tableau, a small
suit letter marks a face-down card. A rank may be a number from 1 to 13.
"""

import re
from collections.abc import Mapping
from itertools import pairwise, takewhile
from typing import Any

from . import notation
from .cards import PARENTS, RANK, RANKS, SUITS, Pile
from .notation import Fault, UnreadableError
from .position import COLUMNS, Column, Position
from .ruleset import Ruleset

TABLEAU_KEYS = ("tableau piles", "tableau")
KEYS = (*TABLEAU_KEYS, "stock", "waste", "foundations", "foundation")
ROW_KEYS = ("deck", "deal", "draw", "passes", "moves")
TALON = 24


def with_plain_keys(row: Mapping[str, Any]) -> dict[str, Any]:
    """Keys in small letters, with one space between words."""
    found: dict[str, Any] = {}
    for key, value in row.items():
        name = re.sub(r"[\s_-]+", " ", notation.plain(key)).strip().lower()
        if found.setdefault(name, value) != value and name in (*KEYS, *ROW_KEYS):
            raise UnreadableError(Fault.KEY_TWICE, notation.quoted(name))
    return found


def has_piles(row: Mapping[str, Any]) -> bool:
    return any(key in row for key in TABLEAU_KEYS)


def read_piles(row: Mapping[str, Any], ruleset: Ruleset) -> Position:
    """The row has plain keys."""
    typed = next((row[key] for key in TABLEAU_KEYS if key in row), None)
    if not (isinstance(typed, list) and len(typed) == COLUMNS):
        raise UnreadableError(Fault.NOT_PILES, '"tableau piles"')
    tableau = [_words(pile, "tableau piles") for pile in typed]
    stock, waste = (_cards(_words(row.get(name) or [], name)) for name in ("stock", "waste"))
    up = _foundations(row.get("foundations") or row.get("foundation") or [])
    notation.parse_deck([*(word for pile in tableau for word in pile), *stock, *waste, *up])
    heights = tuple(sum(card[1] == suit for card in up) for suit in SUITS)
    if any(RANK[card] > heights[SUITS.index(card[1])] for card in up):
        raise UnreadableError(Fault.IMPOSSIBLE_PILE, '"foundations"')
    if len(stock + waste) > TALON:
        raise UnreadableError(Fault.IMPOSSIBLE_PILE, '"stock"')
    # A fresh deal's shape says what is face down, whatever has become of the letter case.
    is_fresh = [*map(len, tableau), len(stock)] == [*range(1, COLUMNS + 1), TALON]
    columns = tuple(_column(pile, at, is_fresh=is_fresh) for at, pile in enumerate(tableau))
    return Position(ruleset, stock, waste, heights, columns)


def _words(pile: object, name: str) -> list[str]:
    if not notation.is_text(pile):
        raise UnreadableError(Fault.NOT_PILES, f'"{name}"')
    return [re.sub(r"^1[123]?(?=\D$)", _as_letter, word) for word in notation.words(pile)]


def _as_letter(rank: re.Match[str]) -> str:
    return RANKS[int(rank[0]) - 1]


def _cards(words: list[str]) -> Pile:
    return tuple(map(notation.parse_card, words))


def _foundations(typed: object) -> Pile:
    """A list of cards, or of piles."""
    piles = typed if isinstance(typed, list) else [typed]
    return _cards([word for pile in piles for word in _words(pile, "foundations")])


def _column(words: list[str], index: int, *, is_fresh: bool) -> Column:
    cards = _cards(words)
    down = index if is_fresh else len(list(takewhile(lambda word: word[-1].islower(), words)))
    is_run = all(under in PARENTS[over] for under, over in pairwise(cards[down:]))
    if down > index or (cards and down == len(cards)) or not is_run:
        raise UnreadableError(Fault.IMPOSSIBLE_PILE, f'"tableau piles" {index + 1}')
    return Column(cards[:down], cards[down:])

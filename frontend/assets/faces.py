"""The drawings on the cards' faces, on a grid of 100 by 140."""

from typing import NamedTuple

from games.engine.cards import CARDS, RANK

# Strokes in a box of 20 by 28, so that ranks look the same whatever fonts a device has.
RANK_STROKES = {
    "A": "M.5 28 10 0l9.5 28M4 19.500h12",
    "2": "M2 7C2-2.3 18-2.5 18 7.5 18 14 6 21 2 28h16.5",
    "3": "M2.5 0h15L9 11c12-1 12.5 17 .5 17-3.5 0-6.5-1.5-8-4",
    "4": "M14.5 28V0L.5 20H20",
    "5": "M17 0H4.500L3 12.500C9 8.5 18.5 11 18.5 19c0 10-12.5 11.5-17 5",
    "6": "M14 0C7 3 1.5 11 1.5 19.500a8.5 8.5 0 1 0 0-.1",
    "7": "M1.5 0h17L7 28",
    "8": "M10 12.500a7 6.25 0 1 0-.1 0h.1a8.5 7.75 0 1 1-.1 0",
    "9": "M6 28c7-3 12.5-11 12.5-19.500a8.5 8.5 0 1 0 0 .1",
    "T": "M-2.5 3 1 0v28M9.5 8a7 8 0 0 1 14 0v12a7 8 0 0 1-14 0z",
    "J": "M9 0h8v20c0 10.5-14.5 10.5-14.5 1",
    "Q": "M.5 10a9.5 10 0 0 1 19 0v7.500a9.5 10 0 0 1-19 0zM11 19.5 21 30",
    "K": "M2.5 0v28M18 0 2.5 17M8 11.5 19 28",
}

# Outlines within 50 of the origin.
SUIT_OUTLINES = {
    "C": "M-5 12A23 23 0 1 1-18-11 23.5 23.5 0 1 1 18-11 23 23 0 1 1 5 12"
    "C5 30 9 41 18 49H-18C-9 41-5 30-5 12z",
    "D": "M0-52Q18-23 41 0 18 23 0 52-18 23-41 0-18-23 0-52z",
    "H": "M0 48C-12 28-48 6-48-20c0-31 40-36 48-5 8-31 48-26 48 5C48 6 12 28 0 48z",
    "S": "M0-51C12-30 45-13 45 11c0 25-31 29-41 9 1 14 5 22 13 29h-34c8-7 12-15 13-29"
    "-10 20-41 16-41-9 0-24 33-41 45-62z",
}

# For each rank, the heights of the pips in the two side rows, and of those in the middle one.
# All lie below the strip that shows of a covered card.
_PIPS: dict[int, tuple[tuple[int, ...], tuple[int, ...]]] = {
    2: ((), (44, 96)),
    3: ((), (42, 70, 98)),
    4: ((44, 96), ()),
    5: ((44, 96), (70,)),
    6: ((42, 70, 98), ()),
    7: ((42, 70, 98), (56,)),
    8: ((42, 70, 98), (56, 84)),
    9: ((40, 60, 80, 100), (70,)),
    10: ((40, 60, 80, 100), (50, 90)),
}
_MIDDLE = 70


class Pip(NamedTuple):
    x: int
    y: int
    upside_down: bool


def pips(rank: int) -> list[Pip]:
    sides, middle = _PIPS.get(rank, ((), ()))
    spots = [(x, y) for y in sides for x in (27, 73)] + [(50, y) for y in middle]
    return [Pip(x, y, y > _MIDDLE) for x, y in spots]


def faces() -> list[dict[str, object]]:
    return [{"card": card, "pips": pips(RANK[card]), "court": RANK[card] > 10} for card in CARDS]

"""One deal or position in the input of `solitaire solve`."""

import json
from collections.abc import Callable
from difflib import get_close_matches
from functools import lru_cache
from typing import Any

from games.engine import best, deal_formats, notation, piles, rules
from games.engine.deal import deal
from games.engine.moves import IllegalMoveError
from games.engine.position import Position
from games.engine.ruleset import Ruleset

# What other programs call our keys.
OTHER_NAMES = {"draw": ("turn", "flip", "mode", "deal count"), "passes": ("redeal", "recycle")}


def read_puzzle(text: str, usual: Ruleset, warn: Callable[[str], None]) -> Position:
    """Raises ValueError with the cause."""
    if not text.lstrip().startswith("{"):
        found = deal_formats.read(text)
        return deal(found.deck, found.ruleset or usual)
    try:
        row = piles.with_plain_keys(_without_notes(notation.read_json(text), warn))
    except (json.JSONDecodeError, RecursionError) as error:
        raise notation.UnreadableError(notation.Fault.NOT_JSON, str(error)) from error
    for key, meant in _slips(row):
        warn(f'{notation.quoted(key)} is ignored. Did you mean "{meant}"?')
    position = _start(row, usual)
    for number, move in enumerate(notation.parse_moves(_words(row, "moves")), 1):
        try:
            position, _ = rules.play(position, best.resolve(position, move))
        except IllegalMoveError as error:
            raise ValueError(f"move {number}, {error}") from error
    return position


def _without_notes(row: dict[str, Any], warn: Callable[[str], None]) -> dict[str, Any]:
    """A key in capitals is a note if ours is there too, or if it holds a count of moves."""
    notes = [
        key
        for key, value in row.items()
        if key != (ours := key.lower()) and ours in piles.ROW_KEYS
        if ours in row or (ours == "moves" and not notation.is_text(value))
    ]
    for key in notes:
        warn(f"{notation.quoted(key)} is ignored.")
    return {key: value for key, value in row.items() if key not in notes}


def _slips(row: dict[str, Any]) -> list[tuple[str, str]]:
    """Other keys are let through, so that rows can carry their own notes."""
    wanted = ["draw", "passes", "moves", *(piles.KEYS[2:5] if piles.has_piles(row) else ())]
    return [
        (key, meant)
        for key in row
        for meant in wanted
        if key not in (*piles.ROW_KEYS, *piles.KEYS) and meant not in row and _is_like(key, meant)
    ]


@lru_cache(1024)  # a file's rows have the same keys
def _is_like(key: str, meant: str) -> bool:
    names = (meant[:4], *OTHER_NAMES.get(meant, ()))
    return any(name in key for name in names) or bool(get_close_matches(key, [meant], cutoff=0.75))


def _start(row: dict[str, Any], usual: Ruleset) -> Position:
    if row.get("deck") is not None:
        found = deal_formats.read(
            row["deck"] if isinstance(row["deck"], dict) else _words(row, "deck")
        )
    elif row.get("deal") is not None:
        found = deal_formats.read(str(row["deal"]))
    elif piles.has_piles(row):
        return piles.read_piles(row, _ruleset(row, usual))
    else:
        raise ValueError('there is no "deck", "deal" or "tableau piles"')
    return deal(found.deck, _ruleset(row, found.ruleset or usual))


def _ruleset(row: dict[str, Any], usual: Ruleset) -> Ruleset:
    draw = str(usual.draw if row.get("draw") is None else row["draw"]).strip().removesuffix(".0")
    if draw not in ("1", "3"):
        raise ValueError(f'"draw" is {notation.quoted(draw)}, not 1 or 3')
    passes = str(row.get("passes", usual.passes)).strip().removesuffix(".0")
    if passes not in ("1", "3", "None"):
        raise ValueError(f'"passes" is {notation.quoted(passes)}, not 1, 3 or null')
    return Ruleset(int(draw), int(passes) if passes.isdecimal() else None)


def _words(row: dict[str, Any], field: str) -> str | list[str]:
    value = "" if row.get(field) is None else row[field]
    if not notation.is_text(value):
        raise ValueError(f'"{field}" is neither a string nor a list of strings')
    return value

"""Cutting the input of `solitaire solve` into its deals."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, takewhile
from typing import NamedTuple

from games.engine import deal_formats, notation
from games.engine.cards import CARDS

# With more than this, the next line belongs to another deal.
MAX_CARDS = len(CARDS) + 6


class Item(NamedTuple):
    line: int  # where it starts, from 1
    text: str
    cards: int | None = None  # if it is made of lines of cards
    after_gap: bool = False


def items_in(text: str) -> list[Item]:
    # Joined files have a byte order mark each, and web pages indent with no-break spaces.
    lines = re.split(r"\r\n?|\n", text.replace("\ufeff", "").replace("\xa0", " "))
    # First the lines that touch, so that a short deal does not take the start of the next.
    return _gathered(_gathered(list(_pieces(lines)), across_gaps=False), across_gaps=True)


def _pieces(lines: list[str]) -> Iterator[Item]:
    at, after_gap = 0, False
    while at < len(lines):
        length = 1
        if lines[at].lstrip().startswith(("{", "[")):
            length, texts = _json_at(lines, at)
            yield from (Item(at + 1, each) for each in texts)
        elif text := deal_formats.without_comment(lines[at]):
            yield Item(at + 1, text, _cards_in(text), after_gap)
        after_gap = not deal_formats.without_comment(lines[at])
        at += length


def _json_at(lines: list[str], at: int) -> tuple[int, list[str]]:
    """How many lines a value takes, and a text for each deal in it."""
    for rest in (lines[at : at + 1], islice(lines, at, None)):  # most files have one to a line
        with suppress(ValueError, RecursionError):
            text = "\n".join(rest).lstrip()
            value, end = json.JSONDecoder().raw_decode(text)
            text = text[:end] + text[end:].partition("\n")[0]  # what follows it is a fault
            if not (isinstance(value, list) and value) or text[end:].strip() or _is_one_deck(value):
                return text.count("\n") + 1, [text]
            deals = [each if isinstance(each, str) else json.dumps(each) for each in value]
            return text.count("\n") + 1, deals
    # A broken value spoils only itself: its first line, and those that are plainly inside it.
    inside = takewhile(re.compile(r'\s+[\[{]|\s*["\]}]').match, islice(lines, at + 1, None))
    broken = [lines[at], *inside]
    return len(broken), ["\n".join(broken)]


def _is_one_deck(value: list[object]) -> bool:
    return notation.is_text(value) and 0 < (_cards_in(value[0]) or 0) < len(CARDS)


def _cards_in(line: str) -> int | None:
    """None for a line of another kind. A few bad cards do not make it one."""
    row, good = deal_formats.row_of(notation.plain(line)), 0
    for word in row.words:
        with suppress(notation.UnreadableError):
            good += bool(notation.parse_card(word.strip("<> ")))
    return len(row.words) if 2 * good >= len(row.words) else None


def _gathered(items: list[Item], *, across_gaps: bool) -> list[Item]:
    found: list[Item] = []
    for item in items:
        last = found[-1] if found and (across_gaps or not item.after_gap) else None
        if last and (cards := _together(last.cards, item.cards)) is not None:
            found[-1] = last._replace(text=f"{last.text}\n{item.text}", cards=cards)
        else:
            found.append(item)
    return found


def _together(had: int | None, more: int | None) -> int | None:
    """The cards of both, if they can be one deal. A whole deck stands alone, but for a heading."""
    if had is None or more is None or had + more > MAX_CARDS:
        return None
    return had + more if not had or max(had, more) < len(CARDS) else None

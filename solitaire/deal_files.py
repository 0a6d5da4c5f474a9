"""Cutting the input of `solitaire solve` into its deals."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate, islice, takewhile
from typing import NamedTuple

from games.engine import deal_formats, notation
from games.engine.cards import CARDS

# With more than this, the next line belongs to another deal.
MAX_CARDS = len(CARDS) + 6
PILES = 13


class Item(NamedTuple):
    line: int  # where it starts, from 1
    text: str
    cards: int | None = None  # if it is made of lines of cards
    after_gap: bool = False


def items_in(text: str) -> list[Item]:
    # Joined files have a byte order mark each, and web pages indent with no-break spaces.
    if text.lstrip("\ufeff \r\n").startswith("<") and deal_formats.is_other_form(text[:100]):
        return [Item(1, text)]
    lines = re.split(r"\r\n?|\n", text.replace("\ufeff", "").replace("\xa0", " "))
    # First the lines that touch, so that a short deal does not take the start of the next.
    return _gathered(_gathered(list(_pieces(lines)), across_gaps=False), across_gaps=True)


def _pieces(lines: list[str]) -> Iterator[Item]:
    whole, starts = "\n".join(lines), [0, *accumulate(len(line) + 1 for line in lines)]
    at, after_gap = 0, False
    while at < len(lines):
        length = 1
        if lines[at].lstrip().startswith(("{", "[")):
            length = _lines_of_json(whole, starts[at], lines[at]) or _lines_of_broken(lines, at)
            texts = _deals_in("\n".join(lines[at : at + length]))
            yield from (Item(at + 1, each) for each in texts)
        elif length := _lines_of_other_form(lines, at) or _lines_of_piles(lines, at):
            yield Item(at + 1, "\n".join(lines[at : at + length]))
        elif text := deal_formats.without_comment(lines[at]):
            yield Item(at + 1, text, _cards_in(text), after_gap)
        after_gap = not deal_formats.without_comment(lines[at])
        at += length or 1


def _lines_of_json(whole: str, start: int, line: str) -> int:
    """How many lines the value that begins on this one takes, or 0 if it is not JSON."""
    decode = json.JSONDecoder().raw_decode
    with suppress(ValueError, RecursionError):
        try:
            decode(line, _indent(line))
            return 1
        except json.JSONDecodeError as error:
            if error.pos >= len(line):  # only then, since an error counts all the lines before it
                return whole.count("\n", start, decode(whole, start + _indent(line))[1]) + 1
    return 0


def _lines_of_other_form(lines: list[str], at: int) -> int:
    """A board that we do not read gets one message, for all its lines that have a label."""
    if not deal_formats.is_other_form(deal_formats.without_comment(lines[at])):
        return 0
    return 1 + sum(
        1 for _ in takewhile(re.compile(r"\s*[A-Za-z]\w*:").match, lines[at + 1 : at + 20])
    )


def _lines_of_piles(lines: list[str], at: int) -> int:
    """ShootMe's solvers print thirteen, numbered from 0."""
    if not lines[at].lstrip().startswith("0:"):
        return 0
    filled = [each for each in enumerate(lines[at : at + 3 * PILES], 1) if each[1].strip()][:PILES]
    labels = [line.partition(":")[0].strip() for _, line in filled]
    return filled[-1][0] if labels == [*map(str, range(PILES))] else 0


def _lines_of_broken(lines: list[str], at: int) -> int:
    """It spoils only itself: as far as the bracket that closes a block, or else one line."""
    if lines[at].rstrip().endswith(("{", "[")):
        for length, line in enumerate(islice(lines, at, None), 1):
            if line.lstrip().startswith(("}", "]")) and _indent(line) <= _indent(lines[at]):
                return length
    return 1


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _deals_in(text: str) -> list[str]:
    with suppress(ValueError, RecursionError):
        if isinstance(value := json.loads(text), list) and value and not _is_one_deck(value):
            return [each if isinstance(each, str) else json.dumps(each) for each in value]
    return [text]


def _is_one_deck(value: list[object]) -> bool:
    return notation.is_text(value) and 0 < (_cards_in(value[0]) or 0) < len(CARDS)


def _cards_in(line: str) -> int | None:
    """None for a line of another kind. A few bad cards do not make it one."""
    row, good = deal_formats.row_of(notation.plain(line).strip()), 0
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

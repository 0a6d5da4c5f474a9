"""A whole deal, in the forms that people post. Each form has a parser of its own."""

import re
from collections.abc import Mapping
from string import ascii_letters
from typing import Any, NamedTuple
from urllib.parse import parse_qs, unquote

from . import notation, piles
from .cards import CARDS, KING, SUITS, Pile, card_of
from .deal import deck_of, numbered_deck
from .notation import Fault, UnreadableError
from .position import COLUMNS
from .ruleset import Ruleset

# A link at the end of a sentence takes its punctuation along.
STRAY = ".,;:!?)]}>'\" "
DIGITS = 3 * len(CARDS)
_COLUMN_SIZES = list(range(1, COLUMNS + 1))
_LINK = re.compile(r"://|/deal/|[?&]daily=", re.IGNORECASE)
_NUMBERED_PILE = re.compile(r"\s*(\d{1,2}):(.*)")
_LABEL = re.compile(r"[\w ]{0,20}:")
# Boards whose stock may run either way, and XML such as KPat's.
_OTHER_FORM = re.compile(
    r"^\s*(tableau ?\d\s*:.*\||<[?!]|<[a-z-]{3,})|[♠-♧]\w\w?[♠-♧]\w\w?[♠-♧]",
    re.IGNORECASE | re.MULTILINE,
)
# As the site names a deal in English: "Deal 42, Draw 3 · 3 passes."
_NAMED = re.compile(
    r"(?:the daily deal of [^:]{1,30}?, draw (?P<daily>\d): )?"
    r"(?:klondike )?deal:? (?P<number>#?\d[\d,]{0,16}?)"
    r"(?:,? draw (?P<draw>\d)(?:\W{1,3}(?P<passes>\d) pass(?:es)?)?)?\.?",
    re.IGNORECASE,
)
_STOCK_LABELS = ("talon", "stock")


class Posted(NamedTuple):
    deck: Pile
    number: int | None = None
    ruleset: Ruleset | None = None  # if the text names one


class Row(NamedTuple):
    """A line of cards."""

    label: str
    words: list[str]


def read(typed: str | list[str] | Mapping[str, Any]) -> Posted:
    if isinstance(typed, Mapping):
        return _from_piles(typed)
    lines = typed if isinstance(typed, list) else [typed]
    text = "\n".join(filter(None, map(without_comment, "\n".join(lines).splitlines())))
    if not (text := text.strip("\"' ")):
        raise UnreadableError(Fault.EMPTY)
    if text.startswith(("{", "[")):
        return _from_json(text)
    if _LINK.search(text):
        return _from_link(text)
    if is_other_form(text):
        raise UnreadableError(Fault.OTHER_FORM)
    if named := _NAMED.fullmatch(" ".join(text.split())):
        mode = {"draw": named["draw"] or named["daily"], "passes": named["passes"]}
        given = {name: value for name, value in mode.items() if value}
        return numbered(named["number"])._replace(ruleset=_ruleset(given))
    if len(lines := text.splitlines()) > COLUMNS and all(map(_NUMBERED_PILE.match, lines)):
        return Posted(_from_numbered_piles(lines))
    text = re.sub(r"^[A-Za-z ]{1,20}:\s*(?=[\d\s]{40})", "", text)  # a label before digits
    if re.search("[A-Za-z♠-♧]", text) and not re.fullmatch(
        r"\d\w{,15}", text
    ):  # "4x" means a number
        return Posted(_from_rows([row_of(line) for line in text.splitlines()]))
    if len(digits := re.sub(r"[\s,;]", "", text)) > DIGITS // 4 and digits.isdecimal():
        return Posted(_from_digits(digits))
    return numbered(text)


def is_other_form(text: str) -> bool:
    return bool(_OTHER_FORM.search(text))


def numbered(text: str) -> Posted:
    number = notation.parse_deal(text)
    return Posted(numbered_deck(number), number)


def without_comment(line: str) -> str:
    """A line that is only "#42" is a deal number."""
    text = notation.plain(line).strip()
    return text if re.fullmatch(r"#\d[\d,. ]*", text) else re.split(r"(?:^|\s)#", text)[0].strip()


def row_of(line: str) -> Row:
    label = found[0] if (found := _LABEL.match(line)) else ""
    rest = line.removeprefix(label)
    # ShootMe's solvers print empty foundations as H-0, and arrows around the stock.
    rest = re.sub(r"(?i)\b[CDHS]-0\b|==>|<==", " ", rest)
    rest = re.sub(r"-(?=\w)", " ", rest) if _NUMBERED_PILE.match(label) else rest
    words = re.findall(r"<\s*+[^<>\s]*+\s*+>|[^\s,;<\"']+", rest)
    return Row(label.removesuffix(":").strip().lower(), words)


def code_of(deck: Pile) -> str:
    """A deck in a link: a letter for each card, so that a glance gives nothing away."""
    return "".join(ascii_letters[CARDS.index(card)] for card in deck)


def from_link_part(text: str) -> Posted:
    """What follows /deal/ in our links."""
    if re.fullmatch(f"[A-Za-z]{{{len(CARDS)}}}", text):
        return Posted(notation.parse_deck([CARDS[ascii_letters.index(each)] for each in text]))
    return numbered(text)


def _from_link(text: str) -> Posted:
    if re.search(r"[?&]daily=", text, re.IGNORECASE):
        raise UnreadableError(Fault.DAILY_LINK)
    if not (found := re.search(r"/deal/([^/?#\s]+)/?(?:\?([^#\s]*))?", text, re.IGNORECASE)):
        raise UnreadableError(Fault.NOT_A_DEAL_LINK, notation.quoted(text))
    query = parse_qs((found[2] or "").lower().replace("&amp;", "&").rstrip(STRAY))
    mode: dict[str, str] = {name: query[name][-1] for name in ("draw", "passes") if name in query}
    return from_link_part(unquote(found[1]).rstrip(STRAY))._replace(ruleset=_ruleset(mode))


def _from_digits(digits: str) -> Pile:
    """Three for each card, as ShootMe's solvers print a deck."""
    if len(digits) != DIGITS:
        raise UnreadableError(Fault.DIGIT_COUNT, str(len(digits)))
    deck = []
    for three in re.findall("...", digits):
        rank, suit = int(three[:2]), int(three[2])
        if not (1 <= rank <= KING and 1 <= suit <= len(SUITS)):
            raise UnreadableError(Fault.NOT_DIGITS_OF_A_CARD, three)
        deck.append(card_of(rank, suit - 1))
    return notation.parse_deck(deck)


def _from_rows(rows: list[Row]) -> Pile:
    """Seven columns before or after the stock, or else a deck in lines of any length."""
    lines = [row.words for row in rows if row.words]
    first = next((row for row in rows if row.words), rows[0])
    stock_first = first.label in _STOCK_LABELS
    ends = [(lines[:COLUMNS], lines[COLUMNS:]), (lines[-COLUMNS:], lines[:-COLUMNS])]
    columns, stock = ends[1] if stock_first else max(ends, key=lambda end: _likeness(end[0]))
    is_marked = any(row.label in _STOCK_LABELS or "<" in "".join(row.words) for row in rows)
    if not is_marked and _likeness(columns) < COLUMNS - 2:
        return notation.parse_deck([word for line in lines for word in line])
    if is_marked or _likeness(columns) == COLUMNS:  # a missing card is the better clue
        notation.parse_deck([word.strip("<> ") for line in lines for word in line])
    padded = [*columns, *[[]] * (COLUMNS - len(columns))]
    return deck_of(
        [_column(words, size) for words, size in zip(padded, _COLUMN_SIZES, strict=True)],
        tuple(notation.parse_card(word.strip("<> ")) for line in stock for word in line),
    )


def _from_numbered_piles(lines: list[str]) -> Pile:
    """ShootMe's: piles 1 to 7 are the columns with the top card first, and 8 is the stock.

    A dash marks a face-down card. Without those, the columns are read as any others are.
    """
    rows = [row_of(line.strip()) for line in lines]
    if not re.search(r"-\w", "".join(lines)):
        return _from_rows(rows)
    found = {int(row.label): row.words for row in rows}
    columns = [found.pop(size, [])[::-1] for size in _COLUMN_SIZES]
    stock = found.pop(COLUMNS + 1, [])
    if any(found.values()):
        raise UnreadableError(Fault.UNDER_WAY)
    return _from_rows([Row("stock", stock), *(Row("", words) for words in columns)])


def _likeness(lines: list[list[str]]) -> int:
    """How many of the lines are as long as the columns of a deal."""
    return sum(len(line) == size for line, size in zip(lines, _COLUMN_SIZES, strict=False))


def _column(words: list[str], size: int) -> Pile:
    """From the bottom card up. Face-down cards may be in angle brackets."""
    if len(words) != size:
        raise UnreadableError(Fault.WRONG_COLUMN, str(size))
    down = [word.startswith("<") for word in words]
    if any(down) and down != [*[True] * (size - 1), False]:
        raise UnreadableError(Fault.WRONG_BRACKETS, str(size))
    return tuple(notation.parse_card(word.strip("<> ")) for word in words)


def _from_json(text: str) -> Posted:
    try:
        value = notation.read_json(text)
    except (ValueError, RecursionError) as error:
        raise UnreadableError(Fault.NOT_JSON, str(error)) from None
    if isinstance(value, dict):
        return _from_row(piles.with_plain_keys(value))
    if not notation.is_text(value):
        raise UnreadableError(Fault.NOT_A_CARD, notation.quoted(str(value[0])))
    return read(value)


def _from_row(row: dict[str, Any]) -> Posted:
    """A line of input to `solitaire solve`, or a body for the API."""
    if row.get("moves"):
        raise UnreadableError(Fault.UNDER_WAY)
    mode = {name: str(row[name]) for name in ("draw", "passes") if row.get(name) is not None}
    typed = row.get("deck") or row.get("deal")
    found = read(typed if notation.is_text(typed) else str(typed)) if typed else _from_piles(row)
    return found._replace(ruleset=_ruleset(mode) or found.ruleset)


def _ruleset(mode: dict[str, str]) -> Ruleset | None:
    for name, value in mode.items():
        if value not in ("1", "3"):
            raise UnreadableError(Fault.WRONG_MODE, name)
    return Ruleset(int(mode.get("draw", 1)), int(mode.get("passes", 0)) or None) if mode else None


def _from_piles(row: Mapping[str, Any]) -> Posted:
    position = piles.read_piles(piles.with_plain_keys(row), Ruleset(1))
    columns = [hidden + cards for hidden, cards in position.columns]
    if [*map(len, columns)] == _COLUMN_SIZES and len(position.stock) == piles.TALON:
        return Posted(deck_of(columns, position.stock[::-1]))
    raise UnreadableError(Fault.UNDER_WAY)

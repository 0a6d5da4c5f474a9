"""Cards, decks, moves and positions as text. Input is read as people type it."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from enum import StrEnum
from functools import lru_cache
from typing import Any, TypeGuard

from .cards import CARDS, RANK, Card, Pile
from .deal import LAST_DEAL
from .moves import BEST, COLUMN_PLACES, DRAW, FOUNDATION, RECYCLE, STOCK, Move
from .position import Column, Position
from .ruleset import Ruleset

_TWO_CHARACTERS = re.compile("..")
_SUIT_SYMBOLS = str.maketrans("♣♦♥♠♧♢♡♤", "CDHSCDHS")
# A BOM, and the selectors that phones add after a suit symbol.
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\ufe0e\ufe0f"))
_STOCK_MOVES = {str(move): move for move in (DRAW, RECYCLE, STOCK)}
_PLACES = {FOUNDATION, BEST, *COLUMN_PLACES}


class Fault(StrEnum):
    NOT_A_CARD = "%(text)s is not a card"
    NOT_A_MOVE = "%(text)s is not a move"
    NOT_A_DEAL = "%(text)s is not a deal number from 1 to 999,999,999,999"
    CARD_TWICE = "%(text)s appears twice"
    CARDS_MISSING = "the deck lacks %(text)s"
    EMPTY = "there is no deal here"
    WRONG_COLUMN = "this looks like seven columns, but column %(text)s does not have %(text)s cards"
    WRONG_BRACKETS = "in column %(text)s, all cards but the last should be in angle brackets"
    DIGIT_COUNT = "a deal in digits has 156 of them, and this has %(text)s"
    NOT_DIGITS_OF_A_CARD = "%(text)s is not a rank from 01 to 13 and a suit from 1 to 4"
    NOT_A_DEAL_LINK = "%(text)s is not a link to a deal"
    DAILY_LINK = "this link names a day, and only its own site knows that day's cards"
    WRONG_MODE = "%(text)s must be 1 or 3"
    NOT_JSON = "this is not JSON: %(text)s"
    KEY_TWICE = "%(text)s is given twice, with different values"
    NOT_PILES = "%(text)s should list cards, and the tableau seven piles of them"
    IMPOSSIBLE_PILE = (
        "play cannot lead to %(text)s. Face-down cards are those with a small suit letter"
    )
    OTHER_FORM = (
        "this form of deal is not read. You can give a deal number, a link to a deal, 52 cards, "
        "seven columns and a stock, ShootMe's digits or piles, and Solvitaire's JSON"
    )
    UNDER_WAY = "this is a game under way, and not a fresh deal"


class UnreadableError(ValueError):
    """Text that is no card, deck or move. A readable move may still be illegal."""

    def __init__(self, fault: Fault, text: str = "") -> None:
        super().__init__(fault % {"text": text})
        self.fault = fault
        self.text = text


def quoted(text: str) -> str:
    """Someone's text, short and printable enough to repeat in a message."""
    return repr(text if len(text) <= 24 else text[:24] + "…")


def is_text(value: object) -> TypeGuard[str | list[str]]:
    """Whether a value from JSON has a shape that decks and moves are read from."""
    return all(isinstance(word, str) for word in (value if isinstance(value, list) else [value]))


def read_json(text: str | bytes) -> Any:
    """Spreadsheets and data frames write a whole number as 2.0, which is read as 2."""
    return json.loads(text, parse_float=_whole_if_it_is)


def _whole_if_it_is(text: str) -> float:
    return int(number) if (number := float(text)).is_integer() and abs(number) < 2**53 else number


def parse_card(text: str) -> Card:
    if text in RANK:
        return text
    card = text.translate(_SUIT_SYMBOLS).upper().replace("10", "T")
    if card not in RANK:
        raise UnreadableError(Fault.NOT_A_CARD, quoted(text))
    return card


def parse_deck(typed: str | Sequence[str]) -> Pile:
    deck = tuple(map(parse_card, words(typed)))
    if len(deck) == len(set(deck)) == len(CARDS):
        return deck
    for card, times in Counter(deck).items():
        if times > 1:
            raise UnreadableError(Fault.CARD_TWICE, card)
    if missing := [card for card in CARDS if card not in deck]:
        raise UnreadableError(Fault.CARDS_MISSING, format_deck(missing))
    return deck


def format_deck(deck: Iterable[Card]) -> str:
    return " ".join(deck)


def parse_deal(typed: str) -> int:
    """A deal number, with or without separators between its thousands."""
    text = plain(typed).strip().removeprefix("#").removesuffix(".0")
    # As in 1,234,567 or 1.234.567, and India's 12,34,567. \u066c is Persian's separator.
    if re.fullmatch(r"\d{1,12}|\d{1,3}([,. \u066c]\d{3}){1,3}|\d{1,2}(,\d{2}){1,4},\d{3}", text):
        number = int(re.sub(r"\D", "", text))
        if 1 <= number <= LAST_DEAL:
            return number
    raise UnreadableError(Fault.NOT_A_DEAL, quoted(typed))


@lru_cache(1024)  # there are a few hundred
def parse_move(text: str) -> Move:
    if move := _STOCK_MOVES.get(text.lower()):
        return move
    card, _, place = text.partition(">")
    if place.lower() not in _PLACES:
        raise UnreadableError(Fault.NOT_A_MOVE, quoted(text))
    return Move(parse_card(card), place.lower())


def parse_moves(typed: str | Sequence[str]) -> list[Move]:
    return [parse_move(word) for word in words(typed)]


def format_moves(moves: Iterable[Move]) -> list[str]:
    return [str(move) for move in moves]


def format_position(position: Position) -> str:
    """The stored form: stock/waste/foundation heights/hidden:face-up for each column."""
    columns = ("".join(hidden) + ":" + "".join(cards) for hidden, cards in position.columns)
    heights = ",".join(map(str, position.foundations))
    return "/".join(("".join(position.stock), "".join(position.waste), heights, *columns))


@lru_cache(256)  # a move reads its game's position several times
def parse_position(text: str, ruleset: Ruleset, recycles: int = 0) -> Position:
    stock, waste, heights, *columns = text.split("/")
    return Position(
        ruleset,
        _pile(stock),
        _pile(waste),
        tuple(map(int, heights.split(","))),
        tuple(Column(*map(_pile, column.split(":"))) for column in columns),
        recycles if ruleset.passes else 0,
    )


def _pile(text: str) -> Pile:
    return tuple(_TWO_CHARACTERS.findall(text))


def plain(text: str) -> str:
    """Without wide letters, odd spaces and invisible marks."""
    if text.isascii():
        return text
    # In pieces, since one long run of accents would take minutes to put in order.
    pieces = (text[at : at + 100] for at in range(0, len(text), 100))
    return "".join(unicodedata.normalize("NFKC", piece) for piece in pieces).translate(_INVISIBLE)


def words(typed: str | Sequence[str]) -> list[str]:
    text = plain(typed if isinstance(typed, str) else " ".join(typed))
    text = ">".join(part.strip() for part in text.split(">"))
    return text.replace(",", " ").replace(";", " ").split()

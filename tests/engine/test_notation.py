import pytest
from hypothesis import given

from games.engine import notation, rules
from games.engine.deal import numbered_deck

from .test_rules import positions

DECK = numbered_deck(7)
TEXT = " ".join(DECK)


@pytest.mark.parametrize(
    "typed",
    [
        TEXT.lower(),
        TEXT.replace("T", "10"),
        TEXT.replace(" ", ", "),
        TEXT.replace(" ", "\u00a0"),
        "\ufeff" + TEXT.replace(" ", "\r\n") + "\r\n\r\n",
        TEXT.translate(str.maketrans("CDHS", "♣♦♥♠")).replace(" ", "\ufe0f "),
        list(DECK),
    ],
)
def test_decks_are_read_as_people_type_them(typed):
    assert notation.parse_deck(typed) == DECK


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (TEXT[:-2] + DECK[0], f"{DECK[0]} appears twice"),
        (TEXT[3:], f"lacks {DECK[0]}"),
        (TEXT + " 1X", "'1X' is not a card"),
    ],
)
def test_a_bad_deck_names_the_card(typed, cause):
    with pytest.raises(notation.UnreadableError, match=cause):
        notation.parse_deck(typed)


def test_moves_are_read_loosely_and_written_one_way():
    moves = notation.parse_moves("Draw, 10♥ > T3\nas>F stock 6h>Best")
    assert notation.format_moves(moves) == ["draw", "TH>t3", "AS>f", "stock", "6H>best"]


@pytest.mark.parametrize("typed", ["6H", "6H>t8", "ZZ>f", ">f", "6H>f>f", "6H>w"])
def test_unreadable_moves(typed):
    with pytest.raises(notation.UnreadableError):
        notation.parse_move(typed)


@pytest.mark.parametrize("typed", ["482913", " 482,913 ", "#482913", "482 913"])
def test_deal_numbers(typed):
    assert notation.parse_deal(typed) == 482913


@pytest.mark.parametrize("typed", ["0", "-1", "1.5", "1,5", "1" * 13, ""])
def test_not_deal_numbers(typed):
    with pytest.raises(notation.UnreadableError):
        notation.parse_deal(typed)


@given(positions)
def test_positions_and_moves_survive_a_round_trip(position):
    assert notation.parse_position(notation.format_position(position), position.ruleset) == position
    legal = rules.legal_moves(position)
    assert notation.parse_moves(notation.format_moves(legal)) == legal

from collections import Counter

import pytest

from games.engine.cards import CARDS
from games.engine.deal import deal, numbered_deck
from games.engine.ruleset import Ruleset
from tests.support.tables import WINS


@pytest.mark.parametrize("row", WINS)
def test_a_number_always_gives_the_same_deck(row):
    assert " ".join(numbered_deck(row["deal"])) == row["deck"]


def test_cards_are_dealt_in_rows():
    position = deal(CARDS, Ruleset(1))
    assert position.columns[0] == ((), (CARDS[0],))
    assert position.columns[1] == ((CARDS[1],), (CARDS[7],))
    assert position.columns[6].cards == (CARDS[27],)
    assert position.stock[-1] == CARDS[28]


def test_consecutive_numbers_put_every_card_everywhere_equally_often():
    deals = 5200
    counts = Counter(pair for n in range(1, deals + 1) for pair in enumerate(numbered_deck(n)))
    expected = deals / 52
    chi_square = sum(
        (counts[place, card] - expected) ** 2 / expected for place in range(52) for card in CARDS
    )
    # For random permutations the mean is 52 x 51 and the deviation about 74.
    assert abs(chi_square - 52 * 51) < 4 * 74

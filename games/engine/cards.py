"""The 52 cards. A card is its own name, such as "6H"."""

from typing import TypeAlias

Card: TypeAlias = str
Pile: TypeAlias = tuple[Card, ...]  # from bottom to top

RANKS = "A23456789TJQK"
SUITS = "CDHS"
KING = 13
CARDS: Pile = tuple(rank + suit for suit in SUITS for rank in RANKS)

RANK = {card: RANKS.index(card[0]) + 1 for card in CARDS}
SUIT = {card: SUITS.index(card[1]) for card in CARDS}
IS_RED = {card: card[1] in "DH" for card in CARDS}

# The other card of the same rank and color. SUITS is ordered so that twins mirror each other.
TWIN = {card: card[0] + SUITS[3 - SUIT[card]] for card in CARDS}

# The cards that a card may lie on in a column: none for a king, else two twins.
PARENTS = {
    card: tuple(p for p in CARDS if RANK[p] == RANK[card] + 1 and IS_RED[p] != IS_RED[card])
    for card in CARDS
}
CHILDREN = {card: tuple(child for child in CARDS if card in PARENTS[child]) for card in CARDS}
KINGS = tuple(card for card in CARDS if RANK[card] == KING)


def card_of(rank: int, suit: int) -> Card:
    return RANKS[rank - 1] + SUITS[suit]

"""A position with nothing in it that its player cannot know."""

from .position import Column, Position


def blindfolded(position: Position) -> Position:
    """The cards that a player cannot know, in alphabetical order. Nothing after this can peek."""
    unseen = position.stock if position.stock_is_unseen else ()
    cards = sorted([*unseen, *(card for column in position.columns for card in column.hidden)])
    columns = [Column(tuple(cards.pop() for _ in down), up) for down, up in position.columns]
    return position._replace(columns=tuple(columns), stock=tuple(cards) or position.stock)

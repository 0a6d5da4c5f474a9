"""The course's themes, in their order."""

from typing import NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _


class Theme(NamedTuple):
    name: str
    title: str | Promise
    opening: str | Promise


THEMES = (
    Theme(
        "deep-column",
        _("Uncover the deep column"),
        _(
            "When two cards want the same place, look at what each one lies on. The column with "
            "more face-down cards takes longer to open, so it usually goes first."
        ),
    ),
    Theme(
        "look-first",
        _("Look before you draw"),
        _(
            "A card from the stock can spoil a move that was already on the table. Look over every "
            "column first, above all at the cards that lie on face-down ones."
        ),
    ),
    Theme(
        "let-it-wait",
        _("Let it wait in the stock"),
        _(
            "In Draw 1, a card in the stock comes round again, so you can play it whenever you "
            "need it. Played too early, it takes a place that a face-down card may need."
        ),
    ),
    Theme(
        "which-twin",
        _("Which twin to move"),
        _(
            "Two cards of the same rank and color are twins, and they fit the same places. When "
            "there is room for only one, choose the twin whose move leads somewhere."
        ),
    ),
    Theme(
        "keep-place",
        _("Keep a place free"),
        _(
            "A place in a column takes only one card, and the other card that fits it may still be "
            "face down. When you have a choice, make the move that leaves such a place open."
        ),
    ),
    Theme(
        "leave-bare",
        _("Leave a card bare"),
        _(
            "A card cannot go to its foundation while another lies on it. If it is about to go up, "
            "and that leads somewhere, let it go before you build on its column."
        ),
    ),
    Theme(
        "which-king",
        _("Which king"),
        _(
            "An empty column takes one king, and he stays there for a long time. Choose the king "
            "who uncovers a card, or whose color gives your queens and jacks a place."
        ),
    ),
    Theme(
        "keep-down",
        _("Keep a card down"),
        _(
            "A card on its foundation no longer holds anything, and it cannot always come back. "
            "Keep it in its column while a lower card of the other color needs to lie on it."
        ),
    ),
    Theme(
        "take-back",
        _("Take a card back"),
        _(
            "The top card of a foundation can come back down to a column where it fits. There it "
            "can hold a card that had nowhere else to go."
        ),
    ),
    Theme(
        "regroup",
        _("Regroup in Draw 3"),
        _(
            "In Draw 3, only every third card of the stock comes to the top. Taking one out shifts "
            "all those after it, so choose the card that brings up what you need."
        ),
    ),
)

"""The course's themes, in their order."""

from typing import NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from games.solver.findings import Why


class Theme(NamedTuple):
    name: str
    title: str | Promise
    opening: str | Promise
    reasons: tuple[Why, ...] = ()  # the mistakes that it is about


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
        (Why.COVERS_CARD, Why.PASSED_OVER, Why.LEFT_GAME),
    ),
    Theme(
        "which-twin",
        _("Which twin to move"),
        _(
            "Two cards of the same rank and color are twins, and they fit the same places. When "
            "there is room for only one, choose the twin whose move leads somewhere."
        ),
        (Why.WRONG_TWIN, Why.BLOCKS_STOCK_CARD),
    ),
    Theme(
        "which-king",
        _("Which king"),
        _(
            "An empty column takes one king, and he stays there for a long time. Choose the king "
            "who uncovers a card, or whose color gives your queens and jacks a place."
        ),
        (Why.WRONG_KING,),
    ),
    Theme(
        "keep-down",
        _("Keep a card down"),
        _(
            "A card on its foundation no longer holds anything, and it cannot always come back. "
            "Keep it in its column while a lower card of the other color needs to lie on it."
        ),
        (Why.UP_TOO_SOON,),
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
        (Why.REGROUPS_STOCK,),
    ),
)

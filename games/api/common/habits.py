"""Each cause of a mistake as a habit: its name, what to do differently, and its drills."""

from typing import NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from games.solver.findings import UNKNOWN_CAUSE, Habit, Why


class Lesson(NamedTuple):
    title: str | Promise
    tip: str | Promise | None
    theme: str | None = None  # in lessons/themes.py


_OTHER_TWIN = _("Before you fill a place, ask whether the other card that fits it would do more.")

LESSONS: dict[str, Lesson] = {
    Habit.IDLE_STOCK_CARD: Lesson(
        _("Playing a stock card too early"),
        _("Leave a card in the stock until playing it frees something."),
        "let-it-wait",
    ),
    Habit.EARLY_COLUMN_MOVE: Lesson(
        _("Moving a column’s card too early"),
        _("Before a move takes the last free place, look for one that leaves it open."),
        "keep-place",
    ),
    Why.BLOCKS_STOCK_CARD: Lesson(
        _("Taking a place that a stock card needs"), _OTHER_TWIN, "which-twin"
    ),
    Why.WRONG_TWIN: Lesson(_("Moving the wrong one of two cards"), _OTHER_TWIN, "which-twin"),
    Why.WRONG_KING: Lesson(
        _("Filling a column with the wrong king"),
        _("Keep an empty column for the king that uncovers cards."),
        "which-king",
    ),
    Why.UP_TOO_SOON: Lesson(
        _("Sending a card up too soon"),
        _("Keep a card down while a lower one of the other color may need it."),
        "keep-down",
    ),
    Why.COVERS_CARD: Lesson(
        _("Covering a card that has to go up"),
        _("Before you cover a card, see whether it will soon go to its foundation."),
        "leave-bare",
    ),
    Why.REGROUPS_STOCK: Lesson(
        _("Regrouping the stock at a bad time"),
        _("In Draw 3, check which later cards will come to the top before you take one."),
        "regroup",
    ),
    Why.PASSED_OVER: Lesson(
        _("Drawing past a card that was needed"),
        _("Look at the waste’s top card before you draw: it may not come back."),
        "look-first",
    ),
    Why.LEFT_GAME: Lesson(
        _("Leaving a good game"), _("Before you deal again, ask Hint whether a move is left.")
    ),
    UNKNOWN_CAUSE: Lesson(_("Other mistakes"), None),
}
# Whatever their causes, all mistakes that an undrawn card would have shown up teach this.
UNSEEN = "unseen_stock_card"
UNSEEN_TIP = _("Look through the stock before you choose between moves.")

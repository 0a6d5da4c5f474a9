"""What each trophy and medal is called. games/stats/trophies.py has the rules."""

from django.utils.translation import gettext_lazy as _

TROPHIES = {
    "first-win": (_("First win"), _("Win a game.")),
    "wins-25": (_("Regular"), _("Win 25 games.")),
    "wins-250": (_("Old hand"), _("Win 250 games.")),
    "streak": (_("On a roll"), _("Win 5 games in a row in one mode.")),
    "draw-3": (_("Three at a time"), _("Win a game of Draw 3.")),
    "hard": (_("Uphill"), _("Win a hard deal, unassisted.")),
    "expert": (_("Summit"), _("Win an expert deal, unassisted.")),
    "one-pass": (_("No second look"), _("Win with a limit of one pass, unassisted.")),
    "vegas-profit": (_("Beat the house"), _("End a Vegas game with a profit, unassisted.")),
    "quick": (_("Quick hands"), _("Win in under 3 minutes, unassisted.")),
    "few-moves": (_("Short way home"), _("Win in 120 moves or fewer, unassisted.")),
    "unaided": (_("All your own"), _("Win with no hint, undo or coach.")),
    "comeback": (_("Comeback"), _("Win a deal that you lost the first time.")),
    "no-mistake": (_("Flawless"), _("Win with no hint or coach, and no mistake in the review.")),
    "accurate": (
        _("Sharp eye"),
        _(
            "Reach an accuracy of 90 in 10 unassisted games of 30 moves or more, "
            "mostly without hints."
        ),
    ),
    "habit": (
        _("Habit overcome"),
        _("Play 10 games in a row without a mistake that you used to repeat."),
    ),
    "daily": (_("Deal of the day"), _("Win a daily deal.")),
    "daily-pair": (_("Both deals"), _("Win both deals of one day.")),
    "daily-week": (_("A full week"), _("Win the daily deal 7 days in a row.")),
    "daily-month": (_("A full moon"), _("Win the daily deal 30 days in a row.")),
}
MEDALS = {"bronze": _("Bronze medal"), "silver": _("Silver medal"), "gold": _("Gold medal")}

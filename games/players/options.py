"""A player's preferences. The API's fields and the Options dialog follow this table."""

from collections.abc import Collection
from typing import Any, NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from games.engine.ruleset import DRAW_MODES, PASS_LIMITS
from games.models import Player
from games.play.changes import quietly
from games.solver.verdicts import Level

Options = dict[str, Any]


class Option(NamedTuple):
    default: Any
    choices: Collection[Any] = ()  # none for a switch. In the dialog, a mapping to their labels
    title: str | Promise = ""  # in the Options dialog, if it is offered there
    is_look: bool = False  # style sheets act on it, as an attribute of the root element
    help_text: str | None = None  # in the API's reference


_FELTS = {"green": _("Green"), "blue": _("Blue"), "wine": _("Wine"), "slate": _("Slate")}
_BACKS = {"navy": _("Navy"), "red": _("Red"), "teal": _("Teal"), "plum": _("Plum")}
_THEMES = {"system": _("Automatic"), "light": _("Light"), "dark": _("Dark")}
_SIDES = {"left": _("On the left"), "right": _("On the right")}
_PASSES = "How often the stock can be gone through. Null is unlimited."

OPTIONS = {
    "draw": Option(1, DRAW_MODES, help_text="The mode of new games."),
    "winnable": Option(False, help_text="Deal only proved deals."),
    "passes": Option(None, PASS_LIMITS, help_text=_PASSES),
    "level": Option(None, [*map(str, Level)], help_text="Deal only proved deals of this level."),
    "scoring": Option("none", ("none", "standard", "vegas"), "", True, "What the page shows."),
    "tap": Option("best", {"best": _("Moves it"), "select": _("Selects it")}, _("Tapping a card")),
    "autoplay": Option(
        False, title=_("Play safe cards automatically"), help_text="The page plays safe cards."
    ),
    "stock_side": Option("left", _SIDES, _("Stock"), is_look=True),
    "stock_at_bottom": Option(
        False, (), _("Stock at the bottom, on an upright screen"), True, "On an upright screen."
    ),
    "large_print": Option(False, title=_("Large print"), is_look=True),
    "four_color": Option(False, title=_("Four-color suits"), is_look=True),
    "felt": Option("green", _FELTS, _("Felt"), is_look=True),
    "back": Option("navy", _BACKS, _("Card backs"), is_look=True),
    "theme": Option("system", _THEMES, _("Theme"), is_look=True),
    "sounds": Option(False, title=_("Quiet sounds")),
    "hide_counters": Option(False, title=_("Hide time, moves and results"), is_look=True),
    "letter_keys": Option(True, title=_("Single-letter keyboard shortcuts")),
}
DEFAULTS: Options = {name: option.default for name, option in OPTIONS.items()}


def of(player: Player) -> Options:
    return {**DEFAULTS, **player.options}


def read(player_id: int) -> Options:
    return of(Player.objects.only("options").get(pk=player_id, closed_at=None))


def change(player_id: int, changes: Options) -> Options:
    with quietly(player_id) as locked:
        locked.player.options = locked.player.options | changes
    return of(locked.player)

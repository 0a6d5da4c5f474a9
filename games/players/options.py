"""A player's preferences. The API's fields and the Options dialog follow this table."""

from collections.abc import Collection
from datetime import UTC, tzinfo
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.engine.ruleset import DRAW_MODES, PASS_LIMITS
from games.models import Player
from games.play.changes import quietly
from games.push import events
from games.solver.verdicts import Level

Options = dict[str, Any]


class Option(NamedTuple):
    default: Any
    choices: Collection[Any] = ()  # none for a switch. In the dialog, a mapping to their labels
    title: str | Promise = ""  # in the Options dialog, if it is offered there
    is_look: bool = False  # style sheets act on it, as an attribute of the root element
    help_text: str | None = None  # in the API's reference
    is_zone: bool = False  # any IANA name is one of its choices


_DESIGNS = {
    "classic": _("Classic"),
    "midnight": _("Midnight"),
    "waves": _("Waves"),
    "garden": _("Garden"),
    "gilded": _("Gilded"),
    "cabin": _("Cabin"),
}
_MOTIONS = {
    "normal": pgettext_lazy("motion", "Normal"),
    "quick": pgettext_lazy("motion", "Quick"),
    "none": pgettext_lazy("motion", "None"),
}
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
    "design": Option("classic", _DESIGNS, _("Table"), True, "A set of felt and card back."),
    "felt": Option("green", _FELTS, _("Felt"), True, "Its color in the classic design."),
    "back": Option("navy", _BACKS, _("Card backs"), True, "Their color in the classic design."),
    "large_index": Option(False, is_look=True, help_text="Cards have a large rank and suit."),
    "four_color": Option(False, is_look=True),
    "theme": Option("system", _THEMES, _("Theme"), is_look=True),
    "motion": Option("normal", _MOTIONS, _("Motion"), is_look=True),
    "tap": Option("best", {"best": _("Moves it"), "select": _("Selects it")}, _("Tapping a card")),
    "stock_side": Option("left", _SIDES, _("Stock"), is_look=True),
    "large_print": Option(False, title=_("Large print"), is_look=True),
    "autoplay": Option(
        False, title=_("Play safe cards automatically"), help_text="The page plays safe cards."
    ),
    "stock_at_bottom": Option(
        False, (), _("Stock at the bottom, on an upright screen"), True, "On an upright screen."
    ),
    "sounds": Option(False, title=_("Quiet sounds")),
    "hide_counters": Option(False, title=_("Hide time, moves and results"), is_look=True),
    "letter_keys": Option(True, title=_("Single-letter keyboard shortcuts")),
    "tz": Option(None, help_text="An IANA name, which decides the day's deal.", is_zone=True),
}
DEFAULTS: Options = {name: option.default for name, option in OPTIONS.items()}


def of(player: Player) -> Options:
    return {**DEFAULTS, **player.options}


def zone_in(chosen: Options) -> tzinfo:
    return ZoneInfo(chosen["tz"]) if chosen["tz"] else UTC


def read(player_id: int) -> Options:
    return of(Player.objects.only("options").get(pk=player_id, closed_at=None))


def change(player_id: int, changes: Options) -> Options:
    with quietly(player_id) as locked:
        locked.player.options = locked.player.options | changes
    events.send_to_player(player_id, {"type": "options", "options": of(locked.player)})
    return of(locked.player)

"""A player's preferences."""

from typing import Any

from games.models import Player
from games.play.changes import quietly

Options = dict[str, Any]

DEFAULTS: Options = {
    "draw": 1,
    "winnable": False,
    "passes": None,
    "level": None,
    "scoring": "none",
    "tap": "best",
    "autoplay": False,
    "stock_side": "left",
    "stock_at_bottom": False,
    "large_print": False,
    "four_color": False,
    "felt": "green",
    "back": "navy",
    "theme": "system",
    "sounds": False,
    "hide_counters": False,
    "letter_keys": True,
}


def of(player: Player) -> Options:
    return {**DEFAULTS, **player.options}


def read(player_id: int) -> Options:
    return {
        **DEFAULTS,
        **Player.objects.values_list("options", flat=True).get(pk=player_id, closed_at=None),
    }


def change(player_id: int, changes: Options) -> Options:
    with quietly(player_id) as locked:
        locked.player.options = locked.player.options | changes
    return of(locked.player)

"""The course as pages show it. A theme with too few fair drills has none in the file."""

from functools import cache
from typing import Any

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.api.reviews.sentences import card_name
from games.engine import rules
from games.engine.moves import FOUNDATION
from games.engine.position import COLUMNS

from . import explanations, pictures, storage
from .storage import stored
from .themes import THEMES, Theme


def themes() -> list[Theme]:
    return [theme for theme in THEMES if theme.name in stored()]


def outline() -> list[dict[str, Any]]:
    return [
        theme._asdict() | {"ids": [row["id"] for row in stored()[theme.name][1:]]}
        for theme in themes()
    ]


def page() -> dict[str, Any]:
    return _page(get_language())


@cache
def _page(language: str) -> dict[str, Any]:
    drills = {
        name: [explanations.shown(row["id"], row) for row in rows[1:]]
        for name, rows in stored().items()
    }
    return {"themes": [theme | _example(theme["name"]) for theme in outline()], "drills": drills}


def _example(name: str) -> dict[str, Any]:
    """With the stock turned to the right card, or else to the wrong one, if either is there."""
    position, drill = storage.read(stored()[name][0])
    best, *others = drill.tries
    card, place = best.moves[-1]
    draws = next(
        (each.moves[:-1] for each in (best, *others) if each.moves[-1].card in position.talon), ()
    )
    move = (
        _("%(card)s to its foundation")
        if place == FOUNDATION
        else _("%(card)s to column %(number)s")
    )
    return {
        "picture": pictures.picture(rules.replay(position, draws), COLUMNS, card),
        "move": move % {"card": card_name(card), "number": place[1:]},
        "caption": " ".join(explanations.reasons(position, drill, best)),
    }

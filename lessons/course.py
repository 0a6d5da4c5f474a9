"""The course as pages show it. A theme with too few fair drills has none in the file."""

from functools import cache, lru_cache
from typing import Any

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.api.reviews.sentences import card_name
from games.engine import rules
from games.engine.moves import FOUNDATION
from games.engine.position import COLUMNS

from . import explanations, pictures, storage
from .explanations import Shown
from .storage import stored
from .themes import THEMES, Theme

ON_THE_PAGE = 7  # of each theme. The page fetches the rest as they are needed


def themes() -> list[Theme]:
    return [theme for theme in THEMES if theme.name in stored()]


def outline() -> list[dict[str, Any]]:
    return [
        theme._asdict() | {"ids": [row["id"] for row in stored()[theme.name][1:]]}
        for theme in themes()
    ]


def page() -> dict[str, Any]:
    return _page(get_language())


def drills_of(theme: str) -> list[Shown]:
    return _drills_of(theme, get_language())


def drill(drill_id: str) -> Shown | None:
    place = _places().get(drill_id)
    return explanations.shown(drill_id, *place) if place else None


def has(drill_id: str) -> bool:
    return drill_id in _places()


@cache
def _places() -> dict[str, tuple[str, storage.Row]]:
    return {row["id"]: (theme, row) for theme, rows in stored().items() for row in rows[1:]}


@lru_cache(maxsize=40)
def _drills_of(theme: str, language: str) -> list[Shown]:
    return [explanations.shown(row["id"], theme, row) for row in stored()[theme][1:]]


@cache
def _page(language: str) -> dict[str, Any]:
    drills = {
        name: [explanations.shown(row["id"], name, row) for row in rows[1 : ON_THE_PAGE + 1]]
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
        "caption": " ".join(explanations.reasons(position, drill)),
    }

"""A drill as the page gets it, with a sentence for every try."""

from typing import Any

from django.utils.translation import gettext as _

from games.api.reviews import sentences
from games.api.reviews.sentences import card_name, percent
from games.engine import notation
from games.engine.claims.values import Says
from games.engine.position import Position
from games.solver import cause_claims
from games.solver.findings import Drill, Try

from . import drill_claims, storage

Shown = dict[str, Any]


def shown(drill_id: str, theme: str | None, row: storage.Row) -> Shown:
    position, drill = storage.read(row)
    return {
        "id": drill_id,
        "theme": theme,
        **{name: row[name] for name in ("position", "draw", "passes", "recycles")},
        "tries": [
            {
                "moves": notation.format_moves(each.moves),
                "right": each.cause is None,
                "chance": each.chance,
                "message": " ".join(_message(position, drill, each)),
            }
            for each in drill.tries
        ],
        "put_off": _put_off(drill),
    }


def reasons(position: Position, drill: Drill) -> list[str]:
    """For the best try, and then against the first wrong one that the plan gives a reason for."""
    found = sentences.worded(drill_claims.for_the_best(position, drill))
    for scene, cause in drill_claims.wrong_tries(position, drill):
        depths = [c for c in cause_claims.of_cause(scene, cause) if c.says == Says.LAY_DEEPER]
        waiting = sentences.worded(cause_claims.of_waiting(scene, cause), sentences.WAITING)
        if against := sentences.worded(depths) or waiting:
            return found + against
    return found


def _message(position: Position, drill: Drill, tried: Try) -> list[str]:
    if tried.cause:
        scene = drill_claims.scene_of(position, drill, tried)
        return sentences.of_mistake(scene, tried.cause, drill.tries[0].chance, tried.chance)
    is_best, rival = tried == drill.tries[0], next(each for each in drill.tries if each.cause)
    found = reasons(position, drill) if is_best else [_("This move is about as good as the best.")]
    text = _("Your chance is %(best)s. After a wrong move it is %(other)s at best.")
    return [*found, text % {"best": percent(tried.chance), "other": percent(rival.chance)}]


def _put_off(drill: Drill) -> str | None:
    if not drill.played:
        return None
    if not drill.played.card:
        return _("That move is fine, but it puts off the question: should you turn the stock here?")
    text = _("That move is fine, but it puts off the question: should you play the %(card)s here?")
    return text % {"card": card_name(drill.played.card)}

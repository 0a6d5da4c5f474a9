"""A drill as the page gets it, with a sentence for every try."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.api.common import wording
from games.api.reviews import sentences
from games.api.reviews.sentences import card_name, percent
from games.engine import notation, rules
from games.engine.moves import FOUNDATION, Move
from games.engine.position import Position
from games.solver.findings import Cause, Drill, Kind, Moment, Try, Why

from . import storage
from .costs import Loss, cost_of, depth

COSTS = {
    Loss.HOLDER: gettext_noop(
        "The %(card)s went up, though the %(other)s may still need it to lie on."
    ),
    Loss.PLACE: gettext_noop(
        "The %(card)s took the only free place, which the %(other)s may need."
    ),
    Loss.GROUPING: gettext_noop(
        "Taking the %(card)s regrouped the stock: from the next pass on, the %(other)s no longer "
        "comes to the top."
    ),
}


def shown(drill_id: str, row: dict[str, Any]) -> dict[str, Any]:
    position, drill = storage.read(row)
    return {
        "id": drill_id,
        **{name: row[name] for name in ("position", "draw", "passes", "recycles")},
        "tries": [
            {
                "moves": notation.format_moves(each.moves),
                "right": each.cause is None,
                "chance": each.chance,
                "message": _why_wrong(position, drill, each, each.cause)
                if each.cause
                else _why_right(position, drill, each),
            }
            for each in drill.tries
        ],
    }


def _why_right(position: Position, drill: Drill, tried: Try) -> str:
    rival = next(each for each in drill.tries if each.cause)
    chances = _("It keeps a chance of %(best)s, where the best wrong move leaves %(other)s.")
    parts = [chances % {"best": percent(tried.chance), "other": percent(rival.chance)}]
    return " ".join([*reasons(position, drill, tried), *parts])


def reasons(position: Position, drill: Drill, tried: Try) -> list[str]:
    """For a right try."""
    (_move, reason, _target, aim, _waiting), move = drill.advice, tried.moves[-1]
    if tried != drill.tries[0]:
        return [_("This move is about as good as the best.")]
    if not move.card:
        return [sentences.of_hint(position, drill.advice)]
    if move.card in position.talon:
        text = _("Send the %(card)s up.") if move.place == FOUNDATION else _("Play the %(card)s.")
        found = [text % {"card": card_name(move.card)}]
    else:
        found = [str(wording.HINTS[reason])]
    if aim and aim.card != move.card:
        found.append(_(sentences.AIMS[aim.purpose]) % {"card": card_name(aim.card)})
    causes = (each.cause for each in drill.tries if each.cause)
    if cause := next(
        (c for c in causes if c.why != Why.WEAKER_MOVE and c.why in sentences.WAITING), None
    ):
        names = {"card": card_name(cause.card), "other": card_name(cause.other)}
        depths = [depth(position, card) for card in (cause.card, cause.other)]
        is_shallower = cause.why in (Why.WRONG_TWIN, Why.WRONG_KING) and 0 < depths[0] < depths[1]
        text = _("The %(other)s lay on more face-down cards than the %(card)s.")
        found.append((text if is_shallower else _(sentences.WAITING[cause.why])) % names)
    return found


def _why_wrong(position: Position, drill: Drill, tried: Try, cause: Cause) -> str:
    def said(cause: Cause) -> str:
        return sentences.of_moment(
            Moment(0, Kind.MISTAKE, drill.tries[0].chance, tried.chance, cause)
        )

    ready, chances = rules.replay(position, tried.moves[:-1]), said(Cause(Why.WEAKER_MOVE))
    reason = _cost(ready, tried.moves[-1]) if cause.why == Why.WEAKER_MOVE else said(cause)
    return f"{reason} {chances}".strip()


def _cost(position: Position, move: Move) -> str:
    if not (cost := cost_of(position, move)):
        return ""
    return _(COSTS[cost.loss]) % {"card": card_name(move.card), "other": card_name(cost.other)}

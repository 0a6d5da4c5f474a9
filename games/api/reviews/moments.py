"""An analysis's moments as the API gives them, with each sentence checked against the game."""

from typing import Any

from games.api.common.habits import LESSONS, UNSEEN, UNSEEN_TIP
from games.engine import notation, rules
from games.engine.blindfold import blindfolded
from games.engine.cards import Card
from games.engine.claims.values import Scene
from games.engine.moves import Move
from games.engine.position import Position
from games.solver import cause_claims
from games.solver.findings import UNKNOWN_CAUSE, Kind, Moment

from . import sentences


def shown(dealt: Position, moves: list[Move], moments: list[Moment]) -> list[dict[str, Any]]:
    """The moments are in the order of their moves."""
    found, position, drawn, at = [], dealt, set[Card](), 0
    for moment in moments:
        for move in moves[at : moment.move - 1]:
            position = rules.play(position, move)[0]
            drawn.update(position.waste)
        at = moment.move - 1
        row = {
            "move": moment.move,
            "kind": moment.kind,
            "cost": round(abs(moment.before - moment.after), 3),
            "reason": moment.cause.reason,
            "before": moment.before,
            "after": moment.after,
        }
        if moment.kind != Kind.MISTAKE:
            found.append(row | {"message": sentences.of_change(moment)})
        else:
            scene = Scene(blindfolded(position), moment.plan, next(iter(moves[at:]), None))
            found.append(row | _mistake(moment, scene, drawn))
    return found


def _mistake(moment: Moment, scene: Scene, drawn: set[Card]) -> dict[str, Any]:
    cause, unseen = moment.cause, None
    if scene.move:
        told = sentences.of_mistake(scene, cause, moment.before, moment.after)
        name = cause.name if cause_claims.of_cause(scene, cause) else UNKNOWN_CAUSE
        needed = (cause.other, *(move.card for move in scene.plan))
        undrawn = set(scene.position.in_sight.stock) - drawn
        unseen = next((card for card in needed if card in undrawn), None)
    else:
        told, name = [sentences.of_change(moment)], cause.name
    return {
        "message": " ".join(told + ([sentences.of_unseen(unseen)] if unseen else [])),
        "better": notation.format_moves(moment.better),
        "plan": notation.format_moves(moment.plan),
        "cause": name,
        "certain": name != UNKNOWN_CAUSE and not cause.is_likely,
        "unseen": unseen,
        "lesson": UNSEEN if unseen else name,
        "tip": UNSEEN_TIP if unseen else LESSONS[name].tip,
        "theme": LESSONS[name].theme,
    }

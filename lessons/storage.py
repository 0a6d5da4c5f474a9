"""A drill as JSON, in the course's file and with a player's mistake."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from games.engine import notation
from games.engine.aims import Aim, Purpose
from games.engine.hint import Reason
from games.engine.position import Position
from games.engine.ruleset import Ruleset
from games.solver.findings import Advice, Cause, Drill, Try, Why

COURSE = Path(__file__).with_name("drills.json")


@cache
def stored() -> dict[str, list[dict[str, Any]]]:
    """By theme: its example, and then its drills."""
    found: dict[str, list[dict[str, Any]]] = json.loads(COURSE.read_text())
    return found


def written(blind: Position, drill: Drill) -> dict[str, Any]:
    move, reason, target, aim, _waiting = drill.advice
    return {
        "position": notation.format_position(blind),
        **blind.ruleset._asdict(),
        "recycles": blind.recycles,
        "advice": [str(move), reason, target and str(target), aim],
        "tries": [
            [" ".join(notation.format_moves(moves)), chance, cause]
            for moves, chance, cause in drill.tries
        ],
    }


def read(row: dict[str, Any]) -> tuple[Position, Drill]:
    position = notation.parse_position(row["position"], Ruleset.of(row), row["recycles"])
    move, reason, target, aim = row["advice"]
    advice = Advice(
        notation.parse_move(move),
        Reason(reason),
        target and notation.parse_move(target),
        aim and Aim(Purpose(aim[0]), aim[1]),
    )
    tries = [
        Try(tuple(notation.parse_moves(moves)), chance, cause and Cause(Why(cause[0]), *cause[1:]))
        for moves, chance, cause in row["tries"]
    ]
    return position, Drill(advice, tries)

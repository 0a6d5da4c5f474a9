"""A drill as JSON, in the course's file and with a player's mistake."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from games.engine import notation
from games.engine.position import Position
from games.engine.ruleset import Ruleset
from games.solver.findings import Cause, Drill, Try, Why

COURSE = Path(__file__).with_name("drills.json")

Row = dict[str, Any]


@cache
def stored() -> dict[str, list[Row]]:
    """By theme: its example, and then its drills."""
    found: dict[str, list[Row]] = json.loads(COURSE.read_text())
    return found


def written(blind: Position, drill: Drill) -> Row:
    return {
        "position": notation.format_position(blind),
        **blind.ruleset._asdict(),
        "recycles": blind.recycles,
        "plan": " ".join(notation.format_moves(drill.plan)),
        "tries": [
            [" ".join(notation.format_moves(moves)), chance, cause]
            for moves, chance, cause in drill.tries
        ],
        **({"played": str(drill.played)} if drill.played else {}),
    }


def read(row: Row) -> tuple[Position, Drill]:
    position = notation.parse_position(row["position"], Ruleset.of(row), row["recycles"])
    tries = [
        Try(tuple(notation.parse_moves(moves)), chance, cause and Cause(Why(cause[0]), *cause[1:]))
        for moves, chance, cause in row["tries"]
    ]
    # Release 1.3.0 stored a mistake's drill with neither of these.
    plan = tuple(notation.parse_moves(row["plan"])) if "plan" in row else tries[0].moves
    played = notation.parse_move(row["played"]) if "played" in row else None
    return position, Drill(plan, tries, played)

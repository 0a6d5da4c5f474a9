"""What a drill's tries say of the cards, as the engine checks it."""

from collections.abc import Iterator
from itertools import takewhile

from games.engine import rules
from games.engine.actions import steps_from
from games.engine.claims import of_plans
from games.engine.claims.values import Claim, Scene
from games.engine.position import Position
from games.engine.steps import moves_of
from games.solver.findings import Cause, Drill, Try


def for_the_best(position: Position, drill: Drill) -> list[Claim]:
    """As it is seen once the stock has been turned to its card."""
    draws = tuple(takewhile(lambda move: not move.card, drill.tries[0].moves[:-1]))
    return of_plans.in_full(Scene(rules.replay(position, draws), drill.plan[len(draws) :]))


def scene_of(position: Position, drill: Drill, tried: Try) -> Scene:
    """After the try's own draws, from where the plan needs others."""
    ready = rules.replay(position, tried.moves[:-1])
    plan = drill.plan if ready == position else moves_of(steps_from(ready, drill.plan))
    return Scene(ready, plan, tried.moves[-1])


def wrong_tries(position: Position, drill: Drill) -> Iterator[tuple[Scene, Cause]]:
    return ((scene_of(position, drill, each), each.cause) for each in drill.tries if each.cause)

"""What a cause says of the cards. It is kept, and later worded, only as far as that holds."""

from games.engine.claims.of_moves import CHECKS
from games.engine.claims.values import Claim, Says, Scene, first_true

from .findings import Cause, Habit, Why

# Each list goes from what says most to what is plainest.
_PLACES = Says.TOOK_PLACE_TO_TURN, Says.TOOK_PLACE_TO_CLEAR, Says.TOOK_HIDDEN_PLACE
_OBSTACLES = {
    Why.BLOCKS_STOCK_CARD: (Says.TOOK_STOCK_PLACE,),
    Why.WRONG_TWIN: _PLACES,
    Why.WRONG_KING: (Says.TOOK_COLUMN_TO_FREE, Says.TOOK_COLUMN, Says.TOOK_HIDDEN_COLUMN),
    Why.UP_TOO_SOON: (Says.WENT_UP_NEEDED, Says.BURIED_NEEDED, Says.BURIED, Says.WENT_UP),
    Why.COVERS_CARD: (Says.COVERED_NEEDED, Says.COVERED),
    Why.REGROUPS_STOCK: (Says.REGROUPED, Says.LEFT_OUT_OF_REACH, Says.SHIFTED),
    Why.PASSED_OVER: (Says.PASSED_NEEDED, Says.PASSED),
}
_HABITS: dict[str, tuple[Says, ...]] = {
    Habit.IDLE_STOCK_CARD: (Says.COULD_WAIT, Says.FREED_NOTHING),
    Habit.EARLY_COLUMN_MOVE: (Says.EMPTIED_FOR_NO_KING,),
}
# Two twins take the same place, so these say how their moves differ.
_DIFFERENCES = Says.WOULD_BRING_UP, Says.LAY_DEEPER
_RIVALRIES = Why.BLOCKS_STOCK_CARD, Why.WRONG_TWIN, Why.WRONG_KING


def of_habit(scene: Scene, cause: Cause) -> list[Claim]:
    return _first(scene, cause, _HABITS.get(cause.habit, ()))


def of_obstacle(scene: Scene, cause: Cause) -> list[Claim]:
    return _first(scene, cause, _OBSTACLES.get(cause.why, ()))


def of_difference(scene: Scene, cause: Cause) -> list[Claim]:
    return _first(scene, cause, _DIFFERENCES if cause.why in _RIVALRIES else ())


def of_cause(scene: Scene, cause: Cause) -> list[Claim]:
    obstacle = of_obstacle(scene, cause)
    return of_habit(scene, cause) + obstacle + (obstacle and of_difference(scene, cause))


def of_waiting(scene: Scene, cause: Cause) -> list[Claim]:
    """Why the scene's move should wait, unless the plan itself makes it before that reason ends."""
    cards = [move.card for move in scene.plan]
    if cause.other and cause.other in cards and cause.card not in cards[: cards.index(cause.other)]:
        return of_obstacle(scene, cause)
    is_passed = cards[:1] == [""] and cause.card not in cards
    return _first(scene, cause, (Says.COULD_WAIT,)) if is_passed else []


def _first(scene: Scene, cause: Cause, kinds: tuple[Says, ...]) -> list[Claim]:
    claims = (Claim(kind, cause.card, cause.other, cause.freed) for kind in kinds)
    return first_true(CHECKS, scene, *claims)

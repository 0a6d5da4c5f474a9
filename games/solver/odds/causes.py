"""Why a move is worse than Hint's plan.

A cause is certain if the plan, tried after the move, fails in the engine. Otherwise it is the
commonest thing that the move gets in the way of, on the sampled deals where it makes a difference.
"""

from collections import Counter
from collections.abc import Iterator

from games.engine.actions import Action, action_of, play_blindly, step_for
from games.engine.cards import KING, PARENTS, RANK, SUIT, TWIN, Card
from games.engine.claims.values import Says, Scene
from games.engine.moves import DRAW, FOUNDATION, Move
from games.engine.position import Position
from games.engine.steps import Step, moves_of, take
from games.solver import cause_claims
from games.solver.findings import Cause, Habit, Why

from .hints import chosen_step, next_step

LONGEST_PLAN = 10  # steps
# A likely cause is named by at least this many of the sampled deals, and this share of them.
FEWEST_VOTES, LEAST_SHARE = 3, 1 / 3
NEXT_STEPS = 6
# These hold of many a good move too. The stock's twin, for one, carries no more than the other.
_NOT_DECISIVE = (
    Says.TOOK_STOCK_PLACE,
    Says.WENT_UP,
    Says.BURIED,
    Says.COVERED,
    Says.LEFT_OUT_OF_REACH,
    Says.SHIFTED,
    Says.PASSED,
)
_EARLY = {Says.EMPTIED_FOR_NO_KING, Says.TOOK_HIDDEN_PLACE, Says.TOOK_HIDDEN_COLUMN}

Blocked = list[list[Action]]  # the steps of one win that the move makes impossible, in order


def plan(blind: Position, first: Step | None = None) -> Iterator[Step]:
    """Hint's steps from a blindfolded position, up to the first that shows an unknown card."""
    for number in range(LONGEST_PLAN):
        if not (step := (not number and first) or chosen_step(blind)):
            return
        # A step's draws are taken whole here, so only a card coming down may be out of order.
        if step.moves[0].card:
            step = next_step(blind) or step
        yield step
        after = take(blind, step)
        if step.move == DRAW or after.hidden_count < blind.hidden_count:
            return
        blind = after


def certain_cause(blind: Position, move: Move) -> tuple[Cause, list[Step]]:
    """Also gives the plan's steps as far as the one that the move spoils, or else its first."""
    steps = list(plan(blind))
    scene, spoiled = Scene(blind, moves_of(steps), move), play_blindly(blind, move)
    for turn, step in enumerate(steps):
        if step.move == DRAW:
            break
        if (action := action_of(step.move)) == action_of(move):
            continue
        if retried := _retried(spoiled, action, move):
            spoiled = retried
            continue
        later = [each.move.card for each in steps[turn + 1 :] if each.move.card]
        if cause := _obstacle(scene, [action], is_certain=True):
            fuller = _with_freed(scene, cause, later)
            cause = fuller._replace(is_likely=False) if fuller else cause
            return _with_habit(scene, cause), steps[: turn + 1]
        break
    return _with_habit(scene, Cause(Why.WEAKER_MOVE, move.card)), steps[:1]


def is_settled(cause: Cause) -> bool:
    """Whether sampled deals have nothing to add."""
    return cause.why != Why.WEAKER_MOVE and not cause.is_likely and not cause.habit


def likely_cause(blind: Position, move: Move, samples: list[Blocked], known: Cause) -> Cause:
    """`known` is what `certain_cause` gave. It stands if the samples agree on nothing."""
    scene = Scene(blind, moves_of(plan(blind)), move)
    found = [
        (_obstacle(scene, first, is_certain=False), rest) for first, *rest in filter(None, samples)
    ]
    causes = [cause for cause, _ in found if cause]
    for why, votes in Counter(cause.why for cause in causes).most_common(1):
        if votes >= max(FEWEST_VOTES, LEAST_SHARE * len(found)):
            ((cause, _),) = Counter(each for each in causes if each.why == why).most_common(1)
            # Of the cards that are then stuck too, the one that is so soonest and most often.
            stuck = (step for each, rest in found if each == cause for step in rest[:NEXT_STEPS])
            later = Counter(action.card for step in stuck for action in step).most_common()
            return _with_habit(
                scene, _with_freed(scene, cause, [card for card, _ in later]) or cause
            )
    return known


def up_to_its_point(blind: Position, cause: Cause, better: list[Step]) -> tuple[Move, ...]:
    """The plan as far as the card that it turns, or else as far as those that the cause names."""
    steps = list(plan(blind))
    named = [at for at, step in enumerate(steps, 1) if step.move.card in {*cause[2:4]} - {""}]
    turns_a_card = blind.turns_a_card(steps[-1].move.card)
    return moves_of(steps if turns_a_card else steps[: max([*named, len(better)])])


def _retried(position: Position, action: Action, move: Move) -> Position | None:
    """After the action, if it can still be done, perhaps by taking the moved card back down."""
    if step := step_for(position, action):
        return take(position, step)
    if not (move.card and position.is_up(move.card)):
        return None
    back = step_for(position, Action(move.card, False))
    if back and (step := step_for(take(position, back), action)):
        return take(take(position, back), step)
    return None


def _obstacle(scene: Scene, step: list[Action], *, is_certain: bool) -> Cause | None:
    """How the scene's move stands in the way of a step, if the engine agrees that it does."""
    for why, other in (each for action in step for each in _suspects(scene, action, is_certain)):
        cause = Cause(why, scene.move.card if scene.move else "", other)
        for claim in cause_claims.of_obstacle(scene, cause):
            return cause._replace(is_likely=not is_certain or claim.says in _NOT_DECISIVE)
    return None


def _with_freed(scene: Scene, cause: Cause, later: list[Card]) -> Cause | None:
    """With the first of these cards that only the other card's move would have freed."""
    for fuller in (cause._replace(freed=card) for card in later):
        found = {claim.says for claim in cause_claims.of_cause(scene, fuller)}
        if found & {Says.WOULD_BRING_UP, Says.TOOK_COLUMN_TO_FREE}:
            return fuller
    return None


def _suspects(scene: Scene, action: Action, is_certain: bool) -> Iterator[tuple[Why, Card]]:
    """How the scene's move might stop an action, each with the card that it gets in the way of."""
    (moved, place), card = scene.move or DRAW, action.card
    is_in_talon = card in scene.position.in_sight.talon
    if not moved:
        yield Why.PASSED_OVER, card
        return
    if place == FOUNDATION:
        if not (is_certain and action.up):
            yield Why.UP_TOO_SOON, card
            yield from ((Why.UP_TOO_SOON, parent) for parent in PARENTS[card])
    elif RANK[moved] == RANK[card] == KING:
        yield Why.WRONG_KING, card
    elif card == TWIN[moved] and not (is_certain and action.up):
        yield Why.BLOCKS_STOCK_CARD if is_in_talon else Why.WRONG_TWIN, card
    elif action.up:  # a covered card holds up all those above it in its suit
        below = (p for p in PARENTS[moved] if SUIT[p] == SUIT[card] and RANK[p] <= RANK[card])
        yield from ((Why.COVERS_CARD, parent) for parent in below)
    if is_in_talon:
        yield Why.REGROUPS_STOCK, card


def _with_habit(scene: Scene, cause: Cause) -> Cause:
    """A move that could have waited is the thing to unlearn, unless it spoils the plan outright."""
    if is_settled(cause) or cause.why in (Why.REGROUPS_STOCK, Why.UP_TOO_SOON) or not cause.card:
        return cause
    is_from_waste = cause.card in scene.position.waste
    named = cause._replace(
        habit=Habit.IDLE_STOCK_CARD if is_from_waste else Habit.EARLY_COLUMN_MOVE
    )
    found = {claim.says for claim in cause_claims.of_cause(scene, named)}
    if Says.COULD_WAIT in found:  # it can always be played later instead
        return named._replace(is_likely=False)
    signs = {Says.FREED_NOTHING} if is_from_waste else _EARLY
    return named if cause.why != Why.WEAKER_MOVE and found & signs else cause

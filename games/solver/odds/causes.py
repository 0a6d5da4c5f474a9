"""Why a move is worse than Hint's plan: the plan is tried after it, and the engine sees it fail."""

from collections.abc import Iterator
from itertools import pairwise

from games.engine import rules
from games.engine.aims import Purpose, aim_of
from games.engine.cards import KING, PARENTS, RANK, SUITS, TWIN, Card
from games.engine.moves import COLUMN_INDEX, DRAW, FOUNDATION, Move
from games.engine.position import Position
from games.engine.steps import Step, reachable, take
from games.solver.exact.plans import Action, action_of, step_for
from games.solver.findings import Cause, Why

from .hints import next_step

LONGEST_PLAN = 10  # steps


def plan(blind: Position) -> Iterator[Step]:
    """Hint's steps from a blindfolded position, up to the first that shows an unknown card."""
    for _ in range(LONGEST_PLAN):
        if not (step := next_step(blind)):
            return
        yield step
        after = take(blind, step)
        if step.move == DRAW or after.hidden_count < blind.hidden_count:
            return
        blind = after


def cause_of(blind: Position, move: Move) -> tuple[Cause, list[Step]]:
    """Also gives the plan's steps as far as the one that the move spoils, or else its first."""
    steps = list(plan(blind))
    position, spoiled = blind, _after(blind, move, steps)
    for turn, step in enumerate(steps):
        if step.move == DRAW:
            break
        if (action := action_of(step.move)) != action_of(move):
            if not (retried := _retried(spoiled, action, move)):
                if why := _obstacle(blind, spoiled, action, move):
                    cause = Cause(why, move.card, action.card, _freed_by(position, step))
                    return cause, steps[: turn + 1]
                break
            spoiled = retried
        position = take(position, step)
    return Cause(Why.WEAKER_MOVE, move.card), steps[:1]


def _after(blind: Position, move: Move, steps: list[Step]) -> Position:
    """A card that the move turns is unknown, so an ace stands in for it: nothing lies on an ace."""
    after, (_, source, turned) = rules.play(blind, move)
    planned = {step.move.card for step in steps}
    aces = [ace for suit in SUITS if (ace := "A" + suit) not in planned]
    if not (move.card and turned and aces):
        return after
    index = COLUMN_INDEX[source]
    return after.with_column(index, after.columns[index]._replace(cards=(aces[0],)))


def _retried(position: Position, action: Action, move: Move) -> Position | None:
    """After the action, if it can still be done, perhaps by taking the moved card back down."""
    if step := step_for(position, action):
        return take(position, step)
    back = (
        position.is_up(move.card) and step_for(position, Action(move.card, False))
        if move.card
        else None
    )
    if back and (step := step_for(take(position, back), action)):
        return take(take(position, back), step)
    return None


def _obstacle(start: Position, position: Position, action: Action, move: Move) -> Why | None:
    card, moved = action.card, move.card
    if card in position.talon and card not in reachable(position):
        if not moved:
            return Why.PASSED_OVER
        is_regrouped = card in reachable(start) and card not in reachable(
            rules.play(start, move)[0]
        )
        return Why.REGROUPS_STOCK if is_regrouped else None
    if not moved:
        return None
    if move.place == FOUNDATION:
        is_needed = not action.up and moved in PARENTS[card] and position.is_up(moved)
        return Why.UP_TOO_SOON if is_needed else None
    if action.up:
        return (
            Why.COVERS_CARD
            if position.is_next_up(card) and _lies_on(position, moved, card)
            else None
        )
    if RANK[moved] == RANK[card] == KING:
        return Why.WRONG_KING
    if moved != TWIN[card] or position.is_up(card):
        return None
    return Why.BLOCKS_STOCK_CARD if card in position.talon else Why.WRONG_TWIN


def _lies_on(position: Position, card: Card, under: Card) -> bool:
    return any((under, card) in pairwise(up) for _, up in position.columns)


def _freed_by(position: Position, step: Step) -> Card:
    if position.turns_a_card(step.move.card):
        return step.move.card
    if position.column_of(step.move.card) is not None:
        return ""
    aim = aim_of(rules.replay(position, step.lead_in), step.move)
    return aim.card if aim and aim.purpose in (Purpose.MAKES_PLACE, Purpose.LEADS_TO) else ""

"""Hints that play well without peeking.

`policy.py` chooses the next step that cannot be reversed. The choice is the same from every
position that reversible moves lead to, and the hint is the shortest way to it. So following hints
carries one plan through, and never goes in a circle.
"""

from collections.abc import Hashable
from functools import lru_cache
from typing import NamedTuple

from games.engine import hint as plain
from games.engine import rules
from games.engine.actions import (
    Action,
    action_of,
    is_loose,
    is_reversible,
    play_blindly,
    step_for,
    steps_from,
    still_possible,
)
from games.engine.blindfold import blindfolded
from games.engine.cards import CARDS, KING, RANK, TWIN
from games.engine.moves import DRAW, FOUNDATION, RECYCLE, Move
from games.engine.position import Position
from games.engine.steps import Step, steps_up, tableau_key, tableau_steps, take
from games.solver.compiled import Numbers
from games.solver.exact import search
from games.solver.exact.layout import lay_out, lay_out_blindly, unpack
from games.solver.exact.masks import BIT, safe
from games.solver.exact.plans import actions_of, forced_actions
from games.solver.exact.successors import KEY, MOVE, SUPPLY, UNDER, settle, write_step

from . import policy
from .choices import AFTER, DRAWING, LASTING, NOTHING

# A move on the table is preferred to drawing if it is worth this share of the best.
AS_GOOD = 0.997
LONGEST_WAY = 60  # in moves, to a lasting one. It is more than two passes


class Option(NamedTuple):
    start: int  # the settled key that it is taken from
    row: Numbers
    lead_in: list[Action]  # from the player's position to that key
    actions: list[Action]


def hint(position: Position) -> plain.Hint:
    blind = blindfolded(position)
    step = next_step(blind)
    return plain.explain(blind, step) if step else plain.Hint(None, plain.Reason.STUCK)


def is_hinted(blind: Position, move: Move) -> bool:
    """As `hint` would say, but without following draws where that cannot change the answer."""
    if not (step := chosen_step(blind)):
        return False
    if not step.moves[0].card and (not move.card or move.card in blind.waste):
        return step.moves[0] == move
    return hint(blind).move == move


@lru_cache(maxsize=1024)
def next_step(blind: Position) -> Step | None:
    """From a blindfolded position. None if no moves are left."""
    step = chosen_step(blind)
    return step and (_lasting_step_first(blind, step) or step)


@lru_cache(maxsize=1024)
def chosen_step(blind: Position) -> Step | None:
    """As good as the next step and quicker to find, but perhaps in an order that makes no sense."""
    fallback = Step(DRAW) if blind.stock_is_unseen else plain.next_step(blind)
    return fallback and (_strong_step(blind) or fallback)


def _lasting_step_first(start: Position, step: Step) -> Step | None:
    """The way to the next lasting move, without draws or cards coming down that it can spare."""
    move = step.moves[0]
    is_free_stock = start.ruleset == (1, None) or start.stock_is_unseen
    if not (start.is_up(move.card) if move.card else not is_free_stock):
        return None
    if not (way := _way_down(start)):
        return None
    lowering, move = way
    if move.card in start.talon and not lowering:
        return None
    needed = lowering
    for spared in lowering:
        fewer = [*steps_from(start, [*(each for each in needed if each != spared), move])]
        if fewer and fewer[-1].move.card == move.card and _can_wait(start, fewer, lowering):
            needed = [each for each in needed if any(s.move.card == each.card for s in fewer)]
    if not needed:
        return Step(move) if not rules.refusal(start, move) else step_for(start, action_of(move))
    other = needed[0] != lowering[0] and step_for(start, action_of(needed[0]))
    # If the hints after it would send a card back up, they could go in a circle.
    return other if other and _way_down(take(start, other)) else None


def _way_down(position: Position) -> tuple[list[Move], Move] | None:
    """The cards that come down before the next lasting move, and that move. None if others move."""
    lowering = list[Move]()
    for _ in range(LONGEST_WAY):
        step = chosen_step(position)
        if not step or (position.stock_is_unseen and step.move == DRAW):
            break
        move = step.moves[0]
        if move.card and not position.is_up(move.card):
            return None if is_reversible(position, action_of(move)) else (lowering, move)
        lowering += [move] if move.card else []
        position = rules.play(position, move)[0]
    return None


def _can_wait(position: Position, steps: list[Step], lowering: list[Move]) -> bool:
    """Whether the cards that these steps leave up can still come down after them."""
    for step in steps:
        position = play_blindly(rules.replay(position, step.lead_in), step.move)
    left_up = [move for move in lowering if position.is_up(move.card)]
    # Twice over, since one may now have to follow a card that it went before.
    return set(map(action_of, left_up)) <= still_possible(position, left_up * 2)


def _strong_step(position: Position) -> Step | None:
    layout, key = lay_out_blindly(position)
    if not position.hidden_count and (position.ruleset == (1, None) or not position.talon):
        return _safe_step(position, safe(unpack(layout, key)[0]))  # the win is sure
    forced = list(forced_actions(layout, key, *unpack(layout, key)))
    start = settle(layout, key, *unpack(layout, key))[0]
    base_goes_up = search.unmoved(start) < search.unmoved(key)
    rows, shares = policy.merits(layout, key)
    shares = {} if base_goes_up or 0 in shares else shares  # row 0 is the forced moves
    if not shares and start & LASTING == key & LASTING:
        return None
    if step := _safe_step(position, safe(unpack(layout, key)[0])):
        return step
    if not shares:
        return _way_to(position, *_first_lasting(position, forced))

    def step_to(at: int) -> Step | None:
        if rows[at, MOVE] == DRAWING:
            return Step(DRAW)
        _, _, lead_in, actions = _option(layout, rows, at, forced)
        # Safe cards in the talon can wait if the chosen move does not need them out of the way.
        action, outcome = _first_lasting(position, lead_in + actions, len(lead_in))
        return _direct(position, action, outcome) or _way_to(
            position, *_first_lasting(position, lead_in + actions)
        )

    best, *others = sorted(shares, key=lambda at: (-shares[at], rows[at, SUPPLY].bit_count()))
    if not (step := step_to(best)) or step.moves[0] not in (DRAW, RECYCLE):
        return step
    rivals = (step_to(at) for at in others if shares[at] >= AS_GOOD)
    at_hand = (each for each in rivals if each and _lasts_at_once(position, each))
    return next(at_hand, None) or _harmless_step(position, layout, key) or step


def _lasts_at_once(position: Position, step: Step) -> bool:
    return bool(step.move.card) and not (
        step.lead_in or is_reversible(position, action_of(step.move))
    )


def _harmless_step(position: Position, layout: Numbers, key: int) -> Step | None:
    """From a reserve, choices take only what they need. People also play what costs nothing."""
    if position.ruleset != (1, None) or not position.waste:
        return None
    card = position.waste[-1]
    rivals = [each for each in CARDS if RANK[each] == KING] if RANK[card] == KING else [TWIN[card]]
    for step in filter(None, (step_for(position, Action(card, up)) for up in (False, True))):
        after = take(position, step)
        waiting = [each for each in rivals if not (is_loose(after, each) or after.is_up(each))]
        if step.move.place != FOUNDATION and len(waiting) > len(
            rules.accepting_columns(after, card)
        ):
            continue
        worth = policy.look_into(*lay_out_blindly(after), NOTHING)[0]
        if worth >= AS_GOOD * policy.survey(layout, key).best:
            return step
    return None


def _safe_step(position: Position, safe_cards: int) -> Step | None:
    steps = list(steps_up(position))
    if position.ruleset.draw == 1 and position.waste:
        steps += filter(None, [step_for(position, Action(position.waste[-1], True))])
    return next((s for s in steps if not s.lead_in and safe_cards >> BIT[s.move.card] & 1), None)


def _option(layout: Numbers, rows: Numbers, at: int, forced: list[Action]) -> Option:
    """A choice's row as actions, with those of the reversible steps before it."""
    row, before = rows[at], int(rows[at, AFTER])
    start, lead_in, steps = int(rows[before, KEY]), forced, policy.memory().choices.steps
    if before:
        earlier = _option(layout, rows, before, forced)
        lead_in = earlier.lead_in + earlier.actions
    write_step(layout, steps, 0, row[MOVE], row[SUPPLY], row[UNDER], start, *unpack(layout, start))
    settling = forced_actions(layout, *steps[0, KEY:].tolist())
    return Option(start, row, lead_in, [*actions_of(row), *settling])


def _first_lasting(
    position: Position, plan: list[Action], skip: int = 0
) -> tuple[Action, Hashable]:
    """A plan's first action that cannot be reversed, and what it comes to."""
    for turn, action in enumerate(plan):
        lasting = turn >= skip and not is_reversible(position, action)
        if (step := step_for(position, action)) is None:
            break
        position = take(position, step)
        if lasting:
            return action, _outcome(position)
    raise ValueError("the plan has no lasting action")


def _outcome(position: Position) -> Hashable:
    layout, key = lay_out(position)
    key = settle(layout, key, *unpack(layout, key))[0]
    up, _, bases, talon = unpack(layout, key)
    return up, bases, talon


def _direct(position: Position, action: Action, outcome: Hashable) -> Step | None:
    visible = action.card in position.talon or position.column_of(action.card) is not None
    step = step_for(position, action) if visible else None
    return step if step and _outcome(take(position, step)) == outcome else None


def _way_to(start: Position, action: Action, outcome: Hashable) -> Step | None:
    """The first of the fewest reversible steps after which the action has that outcome."""
    seen = {tableau_key(start)}
    queue: list[tuple[Position, Step | None]] = [(start, None)]
    for position, first in queue:
        if last := _direct(position, action, outcome):
            return first or last
        frozen = sum(1 << bit for card, bit in BIT.items() if position.is_up(card))
        frozen &= safe(frozen)
        for step in tableau_steps(position):
            card, place = step.move
            if frozen >> BIT[card] & 1 or not is_reversible(
                position, Action(card, place == FOUNDATION)
            ):
                continue
            after = take(position, step)
            if (key := tableau_key(after)) not in seen:
                seen.add(key)
                queue.append((after, first or step))
    return None

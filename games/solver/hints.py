"""Hints that play well without peeking.

The next step that cannot be reversed is chosen by sampling. The choice is the same from every
position that reversible moves lead to, and the hint is the shortest way to it. So following hints
carries one plan through, and never goes in a circle.
"""

from collections.abc import Hashable
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from games.engine import hint as plain
from games.engine.moves import FOUNDATION
from games.engine.position import Column, Position
from games.engine.steps import Step, steps_up, tableau_key, tableau_steps, take

from . import sampling, search
from .compiled import Numbers, numbers
from .layout import COLUMN_SHIFTS, WITHOUT_WASTE, lay_out, unpack
from .masks import BIT, safe
from .plans import Action, actions_of, forced_actions, is_loose, step_for
from .sampling import DROPPED, FROM, PRIZE, SCORE, WIN, Effort
from .successors import KEY, MOVE, REST, expand, settle

EFFORT = {1: Effort(200_000, 100, 2), 3: Effort(200_000, 400, 100)}
TURN_BONUS = {1: 1, 3: 10}
# The part of a key that reversible moves leave alone.
_LASTING = WITHOUT_WASTE >> COLUMN_SHIFTS[0] << COLUMN_SHIFTS[0]


class Option(NamedTuple):
    start: int  # the settled key that it is taken from
    row: Numbers
    lead_in: list[Action]  # from the player's position to that key
    actions: list[Action]


@cache
def _memory() -> search.Search:
    return search.new_search(16)


def hint(position: Position) -> plain.Hint:
    if position.stock_is_unseen:  # sampling takes the stock's order as known
        return plain.hint(position)
    blind = _blindfolded(position)
    if (fallback := plain.next_step(blind)) is None:
        return plain.Hint(None, plain.Reason.STUCK)
    return plain.explain(blind, _strong_step(blind) or fallback)


def _blindfolded(position: Position) -> Position:
    """The face-down column cards in alphabetical order. Nothing after this can peek."""
    cards = sorted(card for column in position.columns for card in column.hidden)
    columns = (Column(tuple(cards.pop() for _ in down), up) for down, up in position.columns)
    return position._replace(columns=tuple(columns))


def _strong_step(position: Position) -> Step | None:
    if not position.hidden_count and (position.ruleset == (1, None) or not position.talon):
        return None
    layout, key = lay_out(position)
    forced = list(forced_actions(layout, key, *unpack(layout, key)))
    start = settle(layout, key, *unpack(layout, key))[0]
    base_goes_up = search.unmoved(start) < search.unmoved(key)
    options = [] if base_goes_up else _options(layout, start, forced)
    if not options and start & _LASTING == key & _LASTING:
        return None
    if step := _safe_step(position, safe(unpack(layout, key)[0])):
        return step
    if not options:
        return _way_to(position, *_first_lasting(position, forced))

    choice = _choose(position, layout, options)
    # Safe cards in the talon can wait if the chosen move does not need them out of the way.
    action, outcome = _first_lasting(position, choice.lead_in + choice.actions, len(choice.lead_in))
    return _direct(position, action, outcome) or _way_to(
        position, *_first_lasting(position, choice.lead_in + choice.actions)
    )


def _safe_step(position: Position, safe_cards: int) -> Step | None:
    steps = list(steps_up(position))
    if position.draw == 1 and position.waste:
        steps += filter(None, [step_for(position, Action(position.waste[-1], True))])
    return next((s for s in steps if not s.lead_in and safe_cards >> BIT[s.move.card] & 1), None)


def _options(layout: Numbers, start: int, lead_in: list[Action]) -> list[Option]:
    """Every lasting step from any position that reversible steps reach."""
    steps = _memory().steps
    queue, seen = [(start, lead_in)], {start}
    found = []
    for key, before in queue:
        for row in steps[: expand(layout, key, steps)].copy():
            after = settle(layout, *row[KEY : REST + 1].tolist())[0]
            actions = [*actions_of(row), *forced_actions(layout, *row[KEY : REST + 1].tolist())]
            if after & _LASTING != start & _LASTING:
                found.append((after, Option(key, row, before, actions)))
            elif after not in seen:
                seen.add(after)
                queue.append((after, before + actions))
    # In an order that does not depend on where the player stands among those positions.
    found.sort(key=lambda each: (each[0], each[1].start, each[1].row.tolist()))
    return list(dict(found).values())


def _choose(position: Position, layout: Numbers, options: list[Option]) -> Option:
    # Samples see every card, so they undervalue what turning one teaches a player.
    buried = {BIT[up[0]]: len(down) for down, up in position.columns if down}
    trials = numbers(len(options), DROPPED + 1)
    for trial, option in zip(trials, options, strict=True):
        depth = buried.get(option.row[MOVE] & 63, 0)
        trial[:KEY], trial[FROM] = option.row[:KEY], option.start
        trial[PRIZE] = WIN + TURN_BONUS[position.draw] * (depth and depth + 5)
    hidden = tuple(BIT[card] for column in position.columns for card in column.hidden)
    merits = _merits(layout.tobytes(), trials.tobytes(), hidden, EFFORT[position.draw])

    def merit(index: int) -> tuple[int, ...]:
        return *merits[index], -len(actions_of(options[index].row))

    return options[max(range(len(options)), key=merit)]


@lru_cache(maxsize=512)
def _merits(
    layout_bytes: bytes, trial_bytes: bytes, hidden: tuple[int, ...], effort: Effort
) -> list[list[int]]:
    """Cached, since each draw on the way to a card asks the same question again."""
    layout = np.frombuffer(layout_bytes, np.int64).copy()
    trials = np.frombuffer(trial_bytes, np.int64).reshape(-1, DROPPED + 1).copy()
    seed = trials[0, FROM] & _LASTING
    sampling.sample(_memory(), layout, trials, np.array(hidden, np.int64), seed, effort)
    return [[-trial[DROPPED], trial[SCORE], trial[PRIZE]] for trial in trials.tolist()]


def _is_reversible(position: Position, action: Action) -> bool:
    return position.is_up(action.card) or (action.up and is_loose(position, action.card))


def _first_lasting(
    position: Position, plan: list[Action], skip: int = 0
) -> tuple[Action, Hashable]:
    """A plan's first action that cannot be reversed, and what it comes to."""
    for turn, action in enumerate(plan):
        lasting = turn >= skip and not _is_reversible(position, action)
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
            if frozen >> BIT[card] & 1 or not _is_reversible(
                position, Action(card, place == FOUNDATION)
            ):
                continue
            after = take(position, step)
            if (key := tableau_key(after)) not in seen:
                seen.add(key)
                queue.append((after, first or step))
    return None

"""From the search's steps back to ordinary moves."""

from collections.abc import Iterator
from itertools import pairwise

from games.engine.actions import Action, is_loose, step_for
from games.engine.best import is_safe
from games.engine.cards import RANK, SUIT, Card
from games.engine.finish import finishing_line
from games.engine.moves import Move
from games.engine.position import Position
from games.engine.steps import take
from games.solver.compiled import Numbers

from .layout import unpack
from .masks import CARD
from .successors import GOES_UP, KEY, MOVE, REST, SUPPLY, UNDER, expand, forced_move, make, settled


def plan_of(layout: Numbers, key: int, path: list[int], steps: Numbers) -> list[Action]:
    """The actions that lead from a key through a path of settled keys."""
    plan = list(forced_actions(layout, key, *unpack(layout, key)))
    for before, after in pairwise(path):
        rows = range(expand(layout, before, steps))
        step = steps[next(row for row in rows if settled(layout, steps, row)[0] == after)]
        plan += [*actions_of(step), *forced_actions(layout, *step[KEY : REST + 1].tolist())]
    return plan


def actions_of(step: Numbers) -> list[Action]:
    move, supply, under = (int(step[part]) for part in (MOVE, SUPPLY, UNDER))
    return [
        *(Action(CARD[bit], False) for bit in range(51, -1, -1) if supply >> bit & 1),
        *(Action(CARD[bit], True) for bit in range(52) if under >> bit & 1),
        Action(CARD[move & 63], bool(move & GOES_UP)),
    ]


def forced_actions(layout: Numbers, *state: int) -> Iterator[Action]:
    while (card := forced_move(layout, *state)) >= 0:
        yield Action(CARD[card], True)
        state = make(layout, card + GOES_UP, *state)


def moves_of(position: Position, plan: list[Action]) -> list[Move]:
    """Play a winning plan as a person would.

    The search sends loose cards up at once and fetches them back at need. Here they wait in their
    columns until they are safe or in the way, so most of those round trips vanish.
    """
    line: list[Move] = []
    waiting: list[Card] = []

    def carry_out(action: Action, ahead: list[Action]) -> bool:
        nonlocal position
        step = step_for(position, action, waiting + [card for card, up in ahead if up])
        if step:
            position = take(position, step)
            line.extend(step.moves)
        return step is not None

    def send_up_one(cards: list[Card]) -> bool:
        card = next((card for card in cards if carry_out(Action(card, True), [])), None)
        if card:
            waiting.remove(card)
        return card is not None

    for turn, action in enumerate(plan):
        card, ahead = action.card, plan[turn + 1 :]
        comes_back = action.up and Action(card, False) in ahead and card in position.talon
        if card in waiting:
            waiting.remove(card)
        elif action.up and (
            is_loose(position, card) or (comes_back and carry_out(Action(card, False), ahead))
        ):
            waiting.append(card)
        else:
            while not carry_out(action, ahead):
                if not send_up_one(sorted(waiting, key=lambda c: (SUIT[c] != SUIT[card], RANK[c]))):
                    raise ValueError(f"the plan fails at {action}")
        while send_up_one([c for c in waiting if _is_ripe(position, c, ahead)]):
            pass
    while send_up_one(sorted(waiting, key=RANK.__getitem__)):
        pass
    return line + list(finishing_line(position) or ())


def _is_ripe(position: Position, card: Card, ahead: list[Action]) -> bool:
    bare = any(column.cards[-1:] == (card,) for column in position.columns)
    return bare and is_safe(position, card) and Action(card, False) not in ahead

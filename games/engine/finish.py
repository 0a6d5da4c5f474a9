"""Whether a game whose columns are all face up can be played out, and a plain way to do it."""

import heapq
from functools import lru_cache
from itertools import chain, count

from .moves import FOUNDATION, Move
from .position import Position
from .steps import Step, steps_up, tableau_key, tableau_steps, take, talon_steps

# The search runs inside a move's request, so it gives up early.
SEARCH_LIMIT = 1500
# 52 cards up, and a whole pass of draws before each of the talon's 24.
LONGEST_PLAIN_FINISH = 52 + 24 * 25


def can_finish(position: Position, within: int) -> bool:
    """Whether Finish wins in at most that many moves."""
    if position.won or position.hidden_count:
        return False
    if (position.ruleset == (1, None) or not position.talon) and within >= LONGEST_PLAIN_FINISH:
        # The lowest card in play is always bare or within reach.
        return True
    line = finishing_line(position)
    return line is not None and len(line) <= within


@lru_cache(maxsize=1024)
def finishing_line(position: Position) -> tuple[Move, ...] | None:
    if position.hidden_count:
        return None
    end, line = _send_all_up(position)
    return line if end.won else _search(position)


def send_bare_cards_up(position: Position) -> tuple[Position, tuple[Move, ...]]:
    """From the columns alone."""
    line: tuple[Move, ...] = ()
    while step := next((step for step in steps_up(position) if not step.lead_in), None):
        position, line = take(position, step), line + step.moves
    return position, line


def go_on(
    position: Position, line: tuple[Move, ...], step: Step
) -> tuple[Position, tuple[Move, ...]]:
    """After a step, every card that it frees goes up."""
    after, rest = send_bare_cards_up(take(position, step))
    return after, line + step.moves + rest


def _send_all_up(position: Position) -> tuple[Position, tuple[Move, ...]]:
    position, line = send_bare_cards_up(position)
    while step := next((s for s in talon_steps(position) if s.move.place == FOUNDATION), None):
        position, line = go_on(position, line, step)
    return position, line


def _search(start: Position) -> tuple[Move, ...] | None:
    """Best first toward an empty talon, from where the rest is certain."""
    order = count()
    seen: set[object] = set()
    frontier: list[tuple[int, int, int, Position, tuple[Move, ...]]] = [(0, 0, 0, start, ())]
    while frontier and len(seen) < SEARCH_LIMIT:
        *_, position, line = heapq.heappop(frontier)
        if not position.talon:
            return line + _send_all_up(position)[1]
        for step in chain(tableau_steps(position), talon_steps(position)):
            after = take(position, step)
            if (key := (tableau_key(after), after.stock, after.waste, after.recycles)) not in seen:
                seen.add(key)
                left, moves = 2 * len(after.talon) - after.cards_up, line + step.moves
                heapq.heappush(frontier, (left, len(moves), next(order), after, moves))
    return None

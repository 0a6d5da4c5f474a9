"""The line that Finish plays: a win that is good for moves, passes and score at once.

Two simple players set the marks. One sends cards only to the foundations, and the other plays
every waste card that has a place. A beam search then looks for a line that matches the better of
them in each measure.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from . import score
from .finish import finishing_line, go_on, send_bare_cards_up
from .moves import DRAW, FOUNDATION, RECYCLE, Move
from .position import Position
from .rules import accepting_columns, play_unchecked
from .steps import Step, talon_steps

WIDTH = 12
UNFLOORED = 10**6  # a score so high that no turn of the waste meets the floor of 0

Line = tuple[Move, ...]


class Cost(NamedTuple):
    """Less is better in each."""

    recycles: int
    points_lost: int
    moves: int


@lru_cache(maxsize=64)
def best_finish(position: Position) -> Line | None:
    """It is never longer than the plain line, by which Finish is offered."""
    if (plain := finishing_line(position)) is None:
        return None
    simple = [plain, *filter(None, [_first_place_line(position)])]
    marks = Cost(*map(min, zip(*(_cost(position, line) for line in simple), strict=True)))

    def rank(line: Line) -> tuple[int, ...]:
        cost = _cost(position, line)
        misses = sum(own > mark for own, mark in zip(cost, marks, strict=True))
        return cost.moves > len(plain), misses, cost.recycles, cost.moves, cost.points_lost

    lines = [*simple, *_beam_lines(position)]
    return min((_with_detours(position, line, marks) for line in lines), key=rank)


def _cost(position: Position, line: Line) -> Cost:
    points = recycles = 0
    for move in line:
        position, played = play_unchecked(position, move)
        points += score.points(played, UNFLOORED, position.ruleset.draw, recycles)
        recycles += move == RECYCLE
    return Cost(recycles, -points, len(line))


def _first_place_line(position: Position) -> Line | None:
    position, line = send_bare_cards_up(position)
    while step := next(talon_steps(position), None):
        position, line = go_on(position, line, step)
    return line if position.won else None


def _beam_lines(start: Position) -> Iterator[Line]:
    """Each round takes one more card from the talon, and keeps the lines that have drawn least."""
    beam = [send_bare_cards_up(start)]
    for _ in start.talon:
        found: dict[object, tuple[Position, Line]] = {}
        options = [(*each, step) for each in beam for step in talon_steps(each[0])]
        for position, line, step in sorted(options, key=lambda each: _effort(*each[1:])):
            after, longer = go_on(position, line, step)
            key = after.stock, after.waste, after.foundations
            found.setdefault(key, (after, longer))
            if len(found) == WIDTH:
                break
        beam = list(found.values())
    return (line for position, line in beam if position.won)


def _effort(line: Line, step: Step) -> tuple[int, int, int]:
    moves = line + step.moves
    return moves.count(RECYCLE), moves.count(DRAW), sum(m.place != FOUNDATION for m in moves)


def _with_detours(position: Position, line: Line, marks: Cost) -> Line:
    """A waste card earns 5 more points if it goes up by way of a column, for one more move."""
    cost = _cost(position, line)
    needed = (cost.points_lost - marks.points_lost) // 5
    if not 0 < needed <= marks.moves - cost.moves:
        return line
    longer = list[Move]()
    for move in line:
        if needed and move.place == FOUNDATION and move.card in position.waste:
            for place in accepting_columns(position, move.card)[:1]:
                longer.append(Move(move.card, place))
                needed -= 1
        longer.append(move)
        position, _ = play_unchecked(position, move)
    return line if needed else tuple(longer)

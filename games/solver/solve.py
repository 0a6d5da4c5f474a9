"""Can this position be won, and how?"""

import time
from functools import cache

from games.engine import rules
from games.engine.moves import Move
from games.engine.position import Position

from . import beam, search
from .compiled import Numbers
from .layout import COUNTING_DRAWS, lay_out
from .plans import moves_of, plan_of
from .search import LOST, NODES, OPEN, WON, Search
from .verdicts import Solution, Verdict

# How much of the talon keeps its order in each easier game, from Draw 1 toward the real one.
EASIER_GAMES = (0, 4, 8, 12, 16)
FIRST_SLICE = 1000
LONGEST_SLICE = 10_000
NARROW_BEAM, WIDE_BEAM = 120, 1000


@cache
def _memory() -> tuple[Search, Search, beam.Beam]:
    """About 190 MB when full, which takes a very hard deal. One search runs at a time."""
    return search.new_search(23), search.new_search(21), beam.new_beam(WIDE_BEAM)


def solve(position: Position, budget_ms: float, *, shorten: bool = True) -> Solution:
    """The budget is CPU time for the verdict. Shortening a win comes on top."""
    real = _memory()[0]
    layout, key = lay_out(position)
    verdict, states = _decide(position, layout, key, time.process_time() + budget_ms / 1000)
    if verdict != Verdict.WINNABLE:
        return Solution(verdict, [], states)
    moves = shorten and (_short_win(position, NARROW_BEAM) or _short_win(position, WIDE_BEAM))
    if not moves:
        moves = moves_of(position, plan_of(layout, key, search.winning_keys(real), real.steps))
        moves = _shorten_the_end(position, moves) if shorten else moves
    if not rules.replay(position, moves).won:
        raise ValueError("the solver's line does not win")
    return Solution(verdict, moves, states)


def _decide(position: Position, layout: Numbers, key: int, deadline: float) -> tuple[Verdict, int]:
    """Take turns between the real game and easier ones: if one of those is lost, so is this."""
    real, easy, _ = _memory()
    search.begin(real, layout, key)
    easier = _easier_games(position)
    easy_layout, easy_states, stride = None, 0, FIRST_SLICE
    while True:
        seen = int(real.state[NODES])
        outcome = search.run(real, layout, seen + stride)
        full = real.state[NODES] == seen
        allowance = 3 * stride
        while outcome == OPEN and easier and allowance > 0:
            if easy_layout is None:
                easy_layout, easy_key = lay_out(easier[0][0], ordered=easier[0][1])
                search.begin(easy, easy_layout, easy_key)
            seen = int(easy.state[NODES])
            easy_outcome = search.run(easy, easy_layout, seen + allowance)
            spent = int(easy.state[NODES]) - seen
            allowance, easy_states = allowance - spent, easy_states + spent
            if easy_outcome == LOST:
                outcome = LOST
            elif easy_outcome == WON or not spent:
                easy_layout, easier = None, easier[1:]
        states = int(real.state[NODES]) + easy_states
        if outcome != OPEN:
            return Verdict.WINNABLE if outcome == WON else Verdict.UNWINNABLE, states
        if full or time.process_time() > deadline:
            return Verdict.UNKNOWN, states
        stride = min(2 * stride, LONGEST_SLICE)


def _easier_games(position: Position) -> list[tuple[Position, int]]:
    """Each is a position, and how many of its talon's cards keep their order."""
    if position.ruleset == (1, None):
        return []
    games = [(position, size) for size in EASIER_GAMES if size < len(position.talon)]
    if position.passes and position.draw == 3:
        games.append((position._replace(passes=None, recycles=0), len(position.talon)))
    return games


def _short_win(position: Position, width: int) -> list[Move]:
    memory = _memory()[2]
    layout, key = lay_out(position, COUNTING_DRAWS)
    if not (winner := beam.sweep(memory, layout, key, width)):
        return []
    return moves_of(position, plan_of(layout, key, beam.keys_to(memory, winner), memory.steps))


def _shorten_the_end(position: Position, moves: list[Move]) -> list[Move]:
    """Where the beam loses its way, follow the known win past the trap and try again."""
    card_moves = [turn + 1 for turn, move in enumerate(moves) if move.card]
    for start in card_moves[3::4]:
        if rest := _short_win(rules.replay(position, moves[:start]), NARROW_BEAM):
            return min(moves, moves[:start] + rest, key=len)
    return moves

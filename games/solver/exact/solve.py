"""Can this position be won, and how?"""

import time
from functools import cache

from games.engine import rules
from games.engine.moves import Move
from games.engine.position import Position
from games.engine.ruleset import Ruleset
from games.solver.compiled import Numbers
from games.solver.verdicts import Solution, Verdict

from . import beam, search
from .layout import COUNTING_DRAWS, lay_out
from .plans import moves_of, plan_of
from .search import LOST, NODES, OPEN, WON, Search
from .table_beam import TableBeam, new_table_beam, short_line

# How much of the talon keeps its order in each easier game, from Draw 1 toward the real one.
EASIER_GAMES = (0, 4, 8, 12, 16)
FIRST_SLICE = 1000
LONGEST_SLICE = 10_000
NARROW_BEAM, WIDE_BEAM = 120, 1000
TABLE_BEAM, WIDE_TABLE_BEAM = 400, 1500
MAX_SHORTCUTS = 2


@cache
def _memory() -> tuple[Search, Search, beam.Beam]:
    """About 190 MB when full, which takes a very hard deal. One search runs at a time."""
    return search.new_search(23), search.new_search(21), beam.new_beam(WIDE_BEAM)


@cache
def _table_beam() -> TableBeam:
    return new_table_beam(WIDE_TABLE_BEAM)


def solve(position: Position, budget_ms: float, *, shorten: bool = True) -> Solution:
    """The budget is CPU time for the verdict. Shortening a win comes on top."""
    real = _memory()[0]
    verdict, _, states = decide(position, budget_ms)
    if verdict != Verdict.WINNABLE:
        return Solution(verdict, [], states)
    moves = short_line(_table_beam(), position, TABLE_BEAM) if shorten else []
    if not moves:
        plan = plan_of(*lay_out(position), search.winning_keys(real), real.steps)
        moves = moves_of(position, plan)
        moves = _shortened(position, moves) if shorten and moves else moves
    if not rules.replay(position, moves).won:
        raise ValueError("the solver's line does not win")
    return Solution(verdict, moves, states)


def decide(position: Position, budget_ms: float) -> Solution:
    """The search's verdict alone, with no line. Building and replaying one takes far longer."""
    layout, key = lay_out(position)
    verdict, states = _decide(position, layout, key, time.process_time() + budget_ms / 1000)
    return Solution(verdict, [], states)


def prove(position: Position, budget_ms: float) -> Verdict:
    """For a deal that is to be served as winnable: its win is replayed by the rules."""
    return solve(position, budget_ms, shorten=False).verdict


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
    if position.ruleset.passes and position.ruleset.draw == 3:
        games.append((position._replace(ruleset=Ruleset(3), recycles=0), len(position.talon)))
    return games


def _short_win(position: Position, width: int) -> list[Move]:
    memory = _memory()[2]
    layout, key = lay_out(position, COUNTING_DRAWS)
    if not (winner := beam.sweep(memory, layout, key, width)):
        return []
    return moves_of(position, plan_of(layout, key, beam.keys_to(memory, winner), memory.steps))


def _shortened(position: Position, moves: list[Move]) -> list[Move]:
    """Where the beam loses its way, follow a known win past the trap and try again."""
    wide = short_line(_table_beam(), position, WIDE_TABLE_BEAM), _short_win(position, WIDE_BEAM)
    moves = min(filter(None, (*wide, _short_win(position, NARROW_BEAM), moves)), key=len)
    start = tries = 0
    while tries < MAX_SHORTCUTS and (
        later := [turn + 1 for turn, move in enumerate(moves) if move.card and turn >= start][3:]
    ):
        start = later[0]
        if rest := short_line(_table_beam(), rules.replay(position, moves[:start]), TABLE_BEAM):
            moves, tries = min(moves, moves[:start] + rest, key=len), tries + 1
    return moves

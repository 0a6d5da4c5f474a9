"""Finds where a game was lost."""

from collections.abc import Generator

from games.engine import rules
from games.engine.moves import Move
from games.engine.position import Position
from games.solver.verdicts import Judgment, Verdict

from .solve import solve


def judge(
    dealt: Position, moves: list[Move], budget_ms: float, *, with_line: bool = True
) -> Generator[None, None, Judgment]:
    """A game that is lost stays lost, so a bisection finds the move. The budget is per position."""
    positions = [dealt]
    for move in moves:
        yield
        positions.append(rules.play(positions[-1], move)[0])
    end = solve(positions[-1], budget_ms, shorten=with_line)
    if end.verdict == Verdict.WINNABLE:
        return Judgment(end.verdict, end.verdict, len(moves), None, end.moves)
    yield
    best = solve(dealt, budget_ms, shorten=False) if moves else end
    if best.verdict != Verdict.WINNABLE:
        lost = Verdict.UNWINNABLE in (end.verdict, best.verdict)
        return Judgment(Verdict.UNWINNABLE if lost else end.verdict, best.verdict, None, None, [])

    good, bad, verdict, after = 0, len(moves), end.verdict, end.verdict
    while bad - good > 1:
        yield
        middle = (good + bad) // 2
        solution = solve(positions[middle], budget_ms, shorten=False)
        if solution.verdict == Verdict.WINNABLE:
            good, best = middle, solution
        else:
            bad, after = middle, solution.verdict
            verdict = after if after == Verdict.UNWINNABLE else verdict
    line = (with_line and solve(positions[good], budget_ms).moves) or best.moves
    losing_move = bad if after == Verdict.UNWINNABLE else None
    return Judgment(verdict, Verdict.WINNABLE, good, losing_move, line)

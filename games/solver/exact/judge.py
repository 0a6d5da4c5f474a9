"""Finds where a game was lost."""

from collections.abc import Generator

from games.engine import rules
from games.engine.moves import Move
from games.engine.position import Position
from games.solver.verdicts import Judgment, Verdict

from .solve import decide, solve


def judge(
    dealt: Position, moves: list[Move], budget_ms: float, *, with_line: bool = True
) -> Generator[None, None, Judgment]:
    """A game that is lost stays lost, so a bisection finds the move. The budget is per position."""
    positions = [dealt]
    for move in moves:
        yield
        positions.append(rules.play(positions[-1], move)[0])
    end = (solve if with_line else decide)(positions[-1], budget_ms)
    if end.verdict == Verdict.WINNABLE:
        return Judgment(end.verdict, end.verdict, len(moves), None, end.moves)
    yield
    best = decide(dealt, budget_ms) if moves else end
    if best.verdict != Verdict.WINNABLE:
        lost = Verdict.UNWINNABLE in (end.verdict, best.verdict)
        return Judgment(Verdict.UNWINNABLE if lost else end.verdict, best.verdict, None, None, [])

    good, bad, verdict, after = 0, len(moves), end.verdict, end.verdict
    while bad - good > 1:
        yield
        middle = (good + bad) // 2
        solution = decide(positions[middle], budget_ms)
        if solution.verdict == Verdict.WINNABLE:
            good = middle
        else:
            bad, after = middle, solution.verdict
            verdict = after if after == Verdict.UNWINNABLE else verdict
    # It has been won once within the budget, so it is given room to be again.
    line = solve(positions[good], 10 * budget_ms).moves if with_line else []
    losing_move = bad if after == Verdict.UNWINNABLE else None
    return Judgment(verdict, Verdict.WINNABLE, good, losing_move, line)

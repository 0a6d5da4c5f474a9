"""Hints, the coach and reviews."""

from functools import lru_cache
from typing import NamedTuple

from games.engine import hint as plain
from games.engine import notation, rules
from games.engine.moves import Move
from games.engine.position import Position
from games.jobs import pool
from games.models import Game, WinningLine
from games.solver.findings import Advice
from games.solver.verdicts import Judgment, Verdict

BUDGET_MS = 2000


class Coaching(NamedTuple):
    verdict: Verdict
    deal_verdict: Verdict
    last_winnable: int | None
    move: Move | None


def advise(position: Position) -> Advice:
    try:
        strong: Advice = pool.shared().run("hint", position, urgent=True)
    except pool.SolverUnavailableError:
        return Advice(plain.hint(position).reason, plain.plan(position), is_simple=True)
    return strong


def judge(game: Game, moves: list[Move]) -> Judgment:
    if game.status == Game.Status.WON:
        return Judgment(Verdict.WINNABLE, Verdict.WINNABLE, len(moves), None, [])
    return _judged(game.dealt, " ".join(notation.format_moves(moves)))


@lru_cache(128)  # a class that plays one deal asks about the same few positions
def _judged(dealt: Position, line: str) -> Judgment:
    judgment: Judgment = pool.shared().run("judge", dealt, notation.parse_moves(line), BUDGET_MS)
    return judgment


def coach(game: Game, moves: list[Move]) -> Coaching:
    if move := _next_on_kept_line(game):
        return Coaching(Verdict.WINNABLE, Verdict.WINNABLE, len(moves), move)
    verdict, deal_verdict, last_winnable, _, line = judge(game, moves)
    if line:
        # Solving again after each move could go in circles, so the line is kept.
        start = rules.replay(game.dealt, moves[:last_winnable])
        kept = {
            "start": notation.format_position(start),
            "recycles": start.recycles,
            "moves": " ".join(notation.format_moves(line)),
        }
        WinningLine.objects.update_or_create(game=game, defaults=kept)
    move = line[0] if verdict == Verdict.WINNABLE else None
    return Coaching(verdict, deal_verdict, last_winnable, move)


def _next_on_kept_line(game: Game) -> Move | None:
    if not (kept := WinningLine.objects.filter(game=game).first()):
        return None
    position = notation.parse_position(kept.start, game.ruleset, kept.recycles)
    current, found = game.position, None
    for move in notation.parse_moves(kept.moves):
        if position == current:
            found = move
        position, _ = rules.play(position, move)
    return found

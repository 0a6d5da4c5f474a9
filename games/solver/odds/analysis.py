"""An ended game, judged move by move on what its player could know.

It is a generator, so that its process can answer a hint between any two pieces of the work.
"""

from collections.abc import Generator
from math import prod, sqrt
from typing import NamedTuple

from games.engine import hint as plain
from games.engine import rules
from games.engine.blindfold import blindfolded
from games.engine.moves import DRAW, Move
from games.engine.position import Position
from games.solver.exact.judge import judge
from games.solver.exact.layout import lay_out_blindly
from games.solver.exact.masks import BIT
from games.solver.findings import Analysis, Cause, Kind, Moment, Why
from games.solver.verdicts import Verdict

from . import policy
from .causes import cause_of, plan
from .chances import chance
from .choices import NOTHING, after_move
from .hints import hint, next_step
from .weighing import Playouts, chance_of, share_lost, shows_a_card, state_after

NOISE = 0.02  # a smaller loss is not held against the player
MIN_MISTAKE = 0.06
MIN_LUCK = 0.15
GOOD_GAME = 0.1  # to leave with this chance is a mistake
MAX_SLIPS, MAX_TRIALS, MAX_LUCK = 30, 8, 5  # the largest of each, to bound the work
# Both moves are played out on the same deals, in rounds, until the gap is clear or hopeless.
ROUND, MAX_DEALS, SURE_GAP = 32, 512, 3  # the last in standard errors
VERDICT_BUDGET_MS = 100


class Slip(NamedTuple):
    """A move that seems to give some chance away."""

    loss: float
    number: int
    before: float
    blind: Position


def analyze(dealt: Position, moves: list[Move]) -> Generator[None, None, Analysis]:
    position, blind = dealt, blindfolded(dealt)
    chances, slips, luck = [chance_of(blind)], list[Slip](), []
    for number, move in enumerate(moves, 1):
        yield
        position, played = rules.play(position, move)
        was, blind, before = blind, blindfolded(position), chances[-1]
        chances.append(chance_of(blind))
        shows = shows_a_card(was, move)
        loss = before * share_lost(was, move) if shows or before - chances[-1] > NOISE else 0
        loss = loss if shows else min(loss, before - chances[-1])
        if loss > NOISE:
            slips = sorted([*slips, Slip(loss, number, before, was)], reverse=True)[:MAX_SLIPS]
        if shows:
            luck.append((number, _shown(position, played)))
    if not position.won and plain.hint(position).move is None:
        chances[-1] = 0.0

    losses, mistakes = {}, []
    for slip in slips:
        yield
        move = moves[slip.number - 1]
        if hint(slip.blind).move == move:
            continue
        losses[slip.number] = slip.loss
        if slip.loss >= MIN_MISTAKE and len(losses) <= MAX_TRIALS:
            gap, is_clear = yield from _trial(slip.blind, move)
            if is_clear:
                yield from (None for _ in plan(slip.blind))  # a step at a time, into the cache
                mistakes.append(_mistake(slip, move, chances))
            else:
                losses[slip.number] = max(0, min(gap, slip.loss))
    if moves and not position.won and chances[-1] >= GOOD_GAME and (step := next_step(blind)):
        losses[len(moves) + 1] = chances[-1]
        left = Cause(Why.LEFT_GAME)
        mistakes.append(Moment(len(moves) + 1, Kind.MISTAKE, chances[-1], 0, left, step.moves))

    moments = sorted([*mistakes, *_luck(luck, chances, losses)], key=lambda moment: moment.move)
    accuracy = round(100 * prod(1 - loss for loss in losses.values()))
    if position.won:
        return Analysis(chances, moments, accuracy, Verdict.WINNABLE, None)
    seen = yield from judge(dealt, moves, VERDICT_BUDGET_MS, with_line=False)
    return Analysis(chances, moments, accuracy, seen.deal_verdict, seen.losing_move)


def warm_up(dealt: Position) -> None:
    """Compile now what would otherwise hold up a hint in the middle of an analysis."""
    layout, key = lay_out_blindly(dealt)
    chance(layout, key)
    Playouts(layout, key, NOTHING).wins(0)
    after_move(layout, key, BIT[dealt.stock[0]], policy.memory().choices.rows[0])


def _shown(after: Position, played: rules.Played) -> Cause:
    if played.move == DRAW:
        return Cause(Why.DRAWN_CARD, after.waste[-1])
    return Cause(Why.TURNED_CARD, after.columns[int(played.source[1]) - 1].cards[0])


def _trial(blind: Position, move: Move) -> Generator[None, None, tuple[float, bool]]:
    """How much more often Hint's way wins than the move does, and if that is beyond the noise."""
    if not (step := next_step(blind)):
        return 0, False
    better = state_after(rules.replay(blind, step.lead_in), step.move)
    games = [Playouts(*better), Playouts(*state_after(blind, move))]
    gains = differences = 0
    for deals in range(ROUND, MAX_DEALS + 1, ROUND):
        yield
        for seed in range(deals - ROUND, deals):
            gain = games[0].wins(seed) - games[1].wins(seed)
            gains, differences = gains + gain, differences + abs(gain)
        error = sqrt(differences - gains**2 / deals + 1)
        if gains >= SURE_GAP * error and gains >= deals * MIN_MISTAKE / 2:
            return gains / deals, True
        if gains + 2 * error < deals * MIN_MISTAKE / 2:
            break
    return gains / deals, False


def _mistake(slip: Slip, move: Move, chances: list[float]) -> Moment:
    cause, steps = cause_of(slip.blind, move)
    shows = shows_a_card(slip.blind, move)
    after = round(slip.before - slip.loss, 3) if shows else chances[slip.number]
    better = tuple(each for step in steps for each in step.moves)
    return Moment(slip.number, Kind.MISTAKE, slip.before, after, cause, better)


def _luck(
    shown: list[tuple[int, Cause]], chances: list[float], losses: dict[int, float]
) -> list[Moment]:
    moments = []
    for number, cause in shown:
        before, after = round(chances[number - 1] - losses.get(number, 0), 3), chances[number]
        if abs(after - before) >= MIN_LUCK:
            kind = Kind.LUCKY if after > before else Kind.UNLUCKY
            moments.append(Moment(number, kind, before, after, cause))
    return sorted(moments, key=lambda each: -abs(each.after - each.before))[:MAX_LUCK]

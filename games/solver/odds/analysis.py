"""An ended game, judged move by move on what its player could know.

It is a generator, so that its process can answer a hint between any two pieces of the work.
"""

from collections.abc import Collection, Generator
from math import prod
from typing import NamedTuple

from games.engine import hint as plain
from games.engine import rules
from games.engine.blindfold import blindfolded
from games.engine.moves import DRAW, Move
from games.engine.position import Position
from games.engine.steps import moves_of
from games.solver.exact.judge import judge
from games.solver.exact.layout import lay_out_blindly
from games.solver.exact.masks import BIT
from games.solver.findings import Analysis, Cause, Kind, Moment, Why
from games.solver.verdicts import Verdict

from . import causes, policy
from .choices import after_move
from .hints import chosen_step, is_hinted, next_step
from .trials import Trial
from .weighing import chance_of, share_lost, shows_a_card

NOISE = 0.02  # a smaller loss is not held against the player
MIN_MISTAKE = 0.06
MIN_LUCK = 0.15
GOOD_GAME = 0.1  # to leave with this chance is a mistake
MAX_SLIPS, MAX_TRIALS, MAX_LUCK = 30, 8, 5  # the largest of each, to bound the work
MAX_SMALL_LOSSES = 0.05  # in all, so that a game with no mistake is an accurate one
FEWEST_DECISIONS = 3
LEAST_OWN_SHARE = 0.75  # of a game's card moves, for it to say how strong its player is
VERDICT_BUDGET_MS = 100
# A move that shows a card is judged by the network alone, which overstates what it gives away. Over
# many games, the chance falls by none of the first points of that, and by a share of the rest.
OVERSTATED, BORNE_OUT = 0.05, 0.45


class Slip(NamedTuple):
    """A move that seems to give some chance away."""

    loss: float
    number: int
    before: float
    blind: Position


class Course:
    """How the chance went, move by move."""

    def __init__(self, dealt: Position) -> None:
        self.position, self.blind = dealt, blindfolded(dealt)
        self.chances = [chance_of(self.blind)]
        self.slips: list[Slip] = []
        self.shown: list[tuple[int, Cause]] = []
        self.lost = 0.0
        self.decisions = 0

    def play(self, move: Move, *, is_own: bool) -> None:
        self.position, played = rules.play(self.position, move)
        was, before, number = self.blind, self.chances[-1], len(self.chances)
        self.blind = blindfolded(self.position)
        if not move.card and was.ruleset == (1, None):  # every card stays within reach
            self.chances.append(before)
            return
        self.chances.append(chance_of(self.blind))
        shows = shows_a_card(was, move)
        loss = before * share_lost(was, move) if shows else before - self.chances[-1]
        if shows:
            self.shown.append((number, _shown(self.position, played)))
        if is_own:
            self._count(Slip(loss, number, before, was), move, shows=shows)

    def _count(self, slip: Slip, move: Move, *, shows: bool) -> None:
        self.lost += _borne_out(slip.loss) if shows else slip.loss
        if slip.loss > NOISE and not shows:  # the network must see the loss too
            slip = slip._replace(loss=min(slip.loss, slip.before * share_lost(slip.blind, move)))
        if slip.loss > NOISE:
            self.slips = sorted([*self.slips, slip], reverse=True)[:MAX_SLIPS]
        if move.card and self.decisions < FEWEST_DECISIONS:
            self.decisions += slip.before * _share_at_stake(slip.blind) >= MIN_MISTAKE


def analyze(
    dealt: Position, moves: list[Move], advised: Collection[int] = (), is_coached: bool = False
) -> Generator[None, None, Analysis]:
    """`advised` has the numbers of the moves that were ours, and so are not judged."""
    course = Course(dealt)
    for number, move in enumerate(moves, 1):
        yield
        course.play(move, is_own=number not in advised)
    end, chances = course.position, course.chances
    lost = course.lost + (0 if end.won else chances[-1])
    if not end.won and plain.hint(end).move is None:
        chances[-1] = 0.0

    mistakes, small_losses = yield from _mistakes(course, moves)
    accuracy = round(100 * (1 - small_losses) * prod(1 - m.before + m.after for m in mistakes))
    has_decisions = bool(mistakes) or course.decisions >= FEWEST_DECISIONS
    is_left = moves and not end.won and not is_coached and chances[-1] >= GOOD_GAME
    if is_left and (step := next_step(course.blind)):
        left = Cause(Why.LEFT_GAME), step.moves, step.moves
        mistakes.append(Moment(len(moves) + 1, Kind.MISTAKE, chances[-1], 0, *left))
    moments = sorted([*mistakes, *_luck(course, mistakes)], key=lambda moment: moment.move)

    verdict, losing_move = Verdict.WINNABLE, None
    if not end.won:
        seen = yield from judge(dealt, moves, VERDICT_BUDGET_MS, with_line=False)
        verdict, losing_move = seen.deal_verdict, seen.losing_move
    own = _own_share(moves, advised)
    chance_lost = lost / own if own >= LEAST_OWN_SHARE else None
    return Analysis(chances, moments, accuracy, verdict, losing_move, has_decisions, chance_lost)


def warm_up(dealt: Position) -> None:
    """Compile now what would otherwise hold up a hint in the middle of an analysis."""
    chance_of(dealt)
    Trial(dealt, (DRAW,), (DRAW,)).blocked_in(0)
    after_move(*lay_out_blindly(dealt), BIT[dealt.stock[0]], policy.memory().choices.rows[0])


def _borne_out(loss: float) -> float:
    return BORNE_OUT * max(loss - OVERSTATED, 0)


def _own_share(moves: list[Move], advised: Collection[int]) -> float:
    """Of the card moves, or of the draws in a game that has no other."""
    numbers = [number for number, move in enumerate(moves, 1) if move.card]
    own = [number not in advised for number in numbers or range(1, len(moves) + 1)]
    return sum(own) / len(own) if own else 0


def _share_at_stake(blind: Position) -> float:
    """How much of the chance the worst choice would give away."""
    found = policy.survey(*lay_out_blindly(blind))
    return 1 - min(found.worths.values()) / found.best if found.best else 0


def _shown(after: Position, played: rules.Played) -> Cause:
    if played.move == DRAW:
        return Cause(Why.DRAWN_CARD, after.waste[-1])
    return Cause(Why.TURNED_CARD, after.columns[int(played.source[1]) - 1].cards[0])


def _mistakes(
    course: Course, moves: list[Move]
) -> Generator[None, None, tuple[list[Moment], float]]:
    """The slips that a trial confirms, and what the others come to."""
    mistakes, small_losses, trials = [], 0.0, 0
    for slip in course.slips:
        is_to_be_tried = slip.loss >= MIN_MISTAKE and trials < MAX_TRIALS
        if not is_to_be_tried and small_losses >= MAX_SMALL_LOSSES:
            break
        yield
        move = moves[slip.number - 1]
        loss = _borne_out(slip.loss) if shows_a_card(slip.blind, move) else slip.loss
        if is_hinted(slip.blind, move) or not (step := chosen_step(slip.blind)):
            continue
        if is_to_be_tried:
            trial, trials = Trial(slip.blind, step.moves, (move,)), trials + 1
            if (yield from trial.is_clear(MIN_MISTAKE / 2)):
                mistakes.append((yield from _mistake(slip, move, trial, course.chances)))
                continue
            loss = max(0, min(trial.gap, loss))
        small_losses += loss
    return mistakes, min(small_losses, MAX_SMALL_LOSSES)


def _mistake(
    slip: Slip, move: Move, trial: Trial, chances: list[float]
) -> Generator[None, None, Moment]:
    blind = slip.blind
    yield from (None for _ in causes.plan(blind))  # a step at a time, into the cache
    after = round(slip.before - min(slip.loss, trial.gap), 3)
    after = after if shows_a_card(blind, move) else chances[slip.number]
    cause, better = causes.certain_cause(blind, move)
    if not causes.is_settled(cause):
        cause = causes.likely_cause(blind, move, (yield from trial.blocked()), cause)
    lines = moves_of(better), causes.up_to_its_point(blind, cause, better)
    return Moment(slip.number, Kind.MISTAKE, slip.before, after, cause, *lines)


def _luck(course: Course, mistakes: list[Moment]) -> list[Moment]:
    moments, left = [], {each.move: each.after for each in mistakes}
    for number, cause in course.shown:
        before, after = left.get(number, course.chances[number - 1]), course.chances[number]
        if abs(after - before) >= MIN_LUCK:
            kind = Kind.LUCKY if after > before else Kind.UNLUCKY
            moments.append(Moment(number, kind, before, after, cause))
    return sorted(moments, key=lambda each: -abs(each.after - each.before))[:MAX_LUCK]

"""Every move that a position offers, judged on what a player can know."""

from collections.abc import Generator, Iterator
from itertools import chain

from games.engine import rules
from games.engine.actions import Action, action_of, is_reversible, step_for
from games.engine.blindfold import blindfolded
from games.engine.moves import DRAW, Move
from games.engine.position import Position
from games.engine.steps import Step, moves_of, tableau_steps, take, talon_steps
from games.solver.exact.layout import lay_out_blindly
from games.solver.findings import Drill, Try

from . import policy
from .analysis import MIN_MISTAKE
from .causes import certain_cause, is_settled, likely_cause, plan
from .hints import next_step
from .trials import Trial
from .weighing import chance_of, shows_a_card, state_after

AS_GOOD = 0.03  # no wrong move is shown to cost less


def lasting_steps(blind: Position) -> list[Step]:
    """The card moves that cannot be reversed, after any draws that a player can foresee."""
    on_table = (step for step in tableau_steps(blind) if not step.lead_in)
    steps = chain(on_table, talon_steps(blind.in_sight))
    return [step for step in steps if not is_reversible(blind, action_of(step.move))]


def worth_after(blind: Position, step: Step) -> float:
    """By one look, which may miss a better way on."""
    return policy.look_into(*state_after(rules.replay(blind, step.lead_in), step.move))[0]


def _share_kept(blind: Position, step: Step) -> float:
    def worth(position: Position) -> float:
        return policy.survey(*lay_out_blindly(position)).best

    shows = shows_a_card(rules.replay(blind, step.lead_in), step.move)
    after = worth_after(blind, step) if shows else worth(take(blind, step))
    return min(after / worth(blind), 1) if worth(blind) else 0


def drill(position: Position, mistake: Move | None = None) -> Generator[None, None, Drill | None]:
    """None if there is no move to find. A mistake that was really made is wrong in any case."""
    blind = blindfolded(position)
    if not (best := next_step(blind)):
        return None
    if best.lead_in and best.lead_in[0].card:  # the hop that bares a card is the move to find
        best = Step(best.lead_in[0])
    if mistake and best.move.card and action_of(mistake) == action_of(best.move):
        return None
    before = chance_of(blind)
    tries = [Try(step.moves, before) for step in (best, *_other_ways(blind, best))]
    steps = [*lasting_steps(blind), *_last_draw(blind, best, before, mistake)]
    for step in (each for each in steps if action_of(each.move) != action_of(best.move)):
        yield
        after = round(before * _share_kept(blind, step), 3)
        is_mistake = bool(mistake and action_of(mistake) == action_of(step.move))
        if is_mistake or after <= before - MIN_MISTAKE:
            tries.append((yield from _wrong(blind, best, step, min(after, before - AS_GOOD))))
        elif not (mistake and _only_puts_off(blind, step, mistake)):
            tries.append(Try(step.moves, after))
    if mistake:  # one that cost little must still come out below every right try
        most = round(before - MIN_MISTAKE, 3)
        tries = [t._replace(chance=max(min(t.chance, most), 0)) if t.cause else t for t in tries]
    tries.sort(key=lambda each: (each.cause is not None, -each.chance))
    return (
        Drill(moves_of(plan(blind, next_step(blind))), tries, mistake) if tries[-1].cause else None
    )


def _other_ways(blind: Position, best: Step) -> list[Step]:
    """If the best move only prepares one that lasts, the others that prepare it as well."""
    position, preparing = blind, list[Action]()
    for goal in (action_of(step.move) for step in plan(blind, next_step(blind))):
        if not (goal.card and is_reversible(position, goal) and (step := step_for(position, goal))):
            break
        position, preparing = take(position, step), [*preparing, goal]
    others = (each for each in tableau_steps(blind) if not each.lead_in and each != best)
    return [
        each
        for each in (others if preparing else ())
        if is_reversible(blind, action := action_of(each.move))
        and action != action_of(best.move)
        and (action in preparing or (goal.card and step_for(take(blind, each), goal)))
    ]


def _wrong(blind: Position, best: Step, step: Step, guess: float) -> Generator[None, None, Try]:
    ready = rules.replay(blind, step.lead_in)
    known = guess if shows_a_card(ready, step.move) else chance_of(take(blind, step))
    after = known if known < chance_of(blind) - AS_GOOD else guess
    cause = certain_cause(ready, step.move)[0]
    if not is_settled(cause):
        blocked = yield from Trial(blind, best.moves, step.moves).blocked()
        cause = likely_cause(ready, step.move, blocked, cause)
    return Try(step.moves, max(round(after, 3), 0), cause)


def _only_puts_off(blind: Position, step: Step, mistake: Move) -> bool:
    after = take(blind, step)
    return not mistake.card or step_for(after, action_of(mistake)) is not None


def _last_draw(blind: Position, best: Step, before: float, mistake: Move | None) -> Iterator[Step]:
    """The first turn of the stock that shows an unknown card, or lets a needed one go by."""
    if not blind.ruleset.passes and (len(blind.waste) % blind.ruleset.draw == 0 or not blind.stock):
        return  # every pass is the same
    position, draws = blind, tuple[Move, ...]()
    for _ in range(2 * len(blind.talon) + 2):
        if (move := rules.stock_move(position)) not in rules.legal_moves(position):
            return
        step, is_needed = Step(move, draws), len(draws) < len(best.lead_in)
        is_unknown = move == DRAW and position.stock_is_unseen
        is_mistake = mistake == move and not draws
        if not is_needed and (
            is_unknown or is_mistake or before * (1 - _share_kept(blind, step)) >= MIN_MISTAKE
        ):
            yield step
            return
        position, draws = rules.play(position, move)[0], step.moves

"""What a move gives up, beside a better plan."""

from itertools import pairwise

from games.engine import rules
from games.engine.actions import (
    Action,
    action_of,
    is_loose,
    play_blindly,
    step_for,
    still_possible,
)
from games.engine.cards import CARDS, KING, PARENTS, RANK, SUIT, TWIN, Card
from games.engine.moves import FOUNDATION, Move
from games.engine.position import Position
from games.engine.steps import reachable, steps_up, tableau_steps, take, talon_steps

from .of_plans import turns_of
from .values import Checks, Claim, Says, Scene


def depth(position: Position, card: Card) -> int:
    """How many face-down cards it lies on directly."""
    return next((len(down) for down, up in position.columns if up[:1] == (card,)), 0)


def _move(scene: Scene) -> Move:
    if scene.move is None:
        raise ValueError("the scene has no move")
    return scene.move


def _after(scene: Scene) -> Position:
    return play_blindly(scene.position, _move(scene))


def _is_hidden(position: Position, card: Card) -> bool:
    known = position.in_sight
    return card not in known.talon and known.column_of(card) is None and not known.is_up(card)


def _is_spoiled(scene: Scene, card: Card) -> bool:
    """Whether the plan moves the card in a way that it cannot after the move."""
    planned = {action_of(move) for move in scene.plan if move.card == card}
    return card != _move(scene).card and bool(planned - still_possible(_after(scene), scene.plan))


def _took_last_place(scene: Scene, claim: Claim, *, kings: bool) -> bool:
    before, (card, other) = scene.position, claim[1:3]
    if not card or _move(scene).card != card or (RANK[card] == KING) != kings:
        return False
    if not (RANK[other] == KING if kings else other == TWIN[card]):
        return False
    has_a_place = before.is_up(other) or is_loose(before, other)
    places = rules.accepting_columns(before, other), rules.accepting_columns(_after(scene), other)
    return other != card and not has_a_place and places == ([_move(scene).place], [])


def _took_place(scene: Scene, claim: Claim) -> bool:
    return _took_last_place(scene, claim, kings=False)


def _took_column(scene: Scene, claim: Claim) -> bool:
    return _took_last_place(scene, claim, kings=True)


def _took_column_to_free(scene: Scene, claim: Claim) -> bool:
    frees = scene.position.turns_a_card(claim.freed) and claim.freed != claim.other
    is_planned = any(move.card == claim.other for move in scene.plan)
    return frees and is_planned and _took_column(scene, claim) and _is_spoiled(scene, claim.freed)


def _would_bring_up(scene: Scene, claim: Claim) -> bool:
    """Playing the other card instead would have brought the freed one to the top of the waste."""
    before = scene.position.in_sight
    step = claim.other in before.talon and step_for(before, Action(claim.other, False))
    if not step or claim.freed in (claim.card, *reachable(_after(scene).in_sight)):
        return False
    return claim.freed in reachable(take(before, step))


def _went_up(scene: Scene, claim: Claim) -> bool:
    before, (card, other) = scene.position, claim[1:3]
    if _move(scene) != (card, FOUNDATION) or card not in PARENTS[other]:
        return False
    has_a_place = before.is_up(other) or is_loose(before, other)
    return not has_a_place and not rules.accepting_columns(_after(scene), other)


def _went_up_needed(scene: Scene, claim: Claim) -> bool:
    lay_on_it = any(t.move.card == claim.other and t.under == claim.card for t in turns_of(scene))
    return lay_on_it and _went_up(scene, claim) and _is_spoiled(scene, claim.other)


def _buried(scene: Scene, claim: Claim) -> bool:
    """The card went up on the other, and has no place to come back down to."""
    card, other = claim[1:3]
    if _move(scene) != (card, FOUNDATION):
        return False
    is_below = scene.position.is_up(other) and SUIT[other] == SUIT[card]
    return is_below and not rules.accepting_columns(_after(scene), card)


def _covered(scene: Scene, claim: Claim) -> bool:
    pair = claim.other, claim.card
    lies_on_it = any(pair in pairwise(up) for _, up in _after(scene).columns)
    return _move(scene).card == claim.card and lies_on_it


def _covered_needed(scene: Scene, claim: Claim) -> bool:
    goes_up = Move(claim.other, FOUNDATION) in scene.plan
    return goes_up and _covered(scene, claim) and _is_spoiled(scene, claim.other)


def _regroups(scene: Scene, claim: Claim) -> bool:
    """Whether the move takes a card from a Draw 3 stock that is known to hold the other too."""
    known, is_moved = scene.position.in_sight, _move(scene).card == claim.card != claim.other
    if not (is_moved and known.ruleset.draw == 3 and {claim.card, claim.other} <= {*known.talon}):
        return False
    # The groups change only after the card, and only in the next pass.
    return claim.card != known.talon[-1] and scene.position.recycles_left != 0


def _is_out_of_reach(scene: Scene, card: Card) -> bool:
    return not scene.position.stock_is_unseen and card not in reachable(_after(scene))


def _is_put_out_of_reach(scene: Scene, card: Card) -> bool:
    return card in reachable(scene.position) and _is_out_of_reach(scene, card)


def _shifted(scene: Scene, claim: Claim) -> bool:
    talon = scene.position.talon
    return _regroups(scene, claim) and talon.index(claim.other) > talon.index(claim.card)


def _passed(scene: Scene, claim: Claim) -> bool:
    return not _move(scene).card and scene.position.waste[-1:] == (claim.other,)


def _freed_nothing(scene: Scene, claim: Claim) -> bool:
    """A card went from the waste to a column, and no card in the columns can move because of it."""
    before, move = scene.position.in_sight, _move(scene)
    if move.card != claim.card or move.card not in before.waste or move.place == FOUNDATION:
        return False
    after = play_blindly(before, move)
    bases = [up[0] for _, up in before.columns if up and move.card in PARENTS[up[0]]]
    rising = [{step.move for step in steps_up(each)} for each in (before, after)]
    if len(bases) > 1 or any(each.card != move.card for each in rising[1] - rising[0]):
        return False  # it makes room for a second twin, or for the hop that bares a card
    return not _lets_a_base_move(after, move.card, _movable_bases(before))


def _movable_bases(position: Position) -> set[Card]:
    bases = {column.cards[0] for column in position.columns if column.cards}
    return bases & {step.move.card for step in tableau_steps(position) if not step.lead_in}


def _lets_a_base_move(position: Position, card: Card, free: set[Card]) -> bool:
    """Onto this card, or onto those from the talon that can follow it."""
    if any(card in PARENTS[base] for base in _movable_bases(position) - free):
        return True
    following = (step for step in talon_steps(position) if step.move.place != FOUNDATION)
    return any(
        _lets_a_base_move(take(position, step), step.move.card, free)
        for step in following
        if card in PARENTS[step.move.card]
    )


def _emptied_for_no_king(scene: Scene, claim: Claim) -> bool:
    before, after = scene.position.in_sight, _after(scene).in_sight
    if _move(scene).card != claim.card or (index := before.column_of(claim.card)) is None:
        return False
    kings = [card for card in CARDS if RANK[card] == KING]
    is_wanted = any(after.turns_a_card(king) or king in reachable(after) for king in kings)
    return not after.columns[index].cards and RANK[claim.card] != KING and not is_wanted


CHECKS: Checks = {
    Says.TOOK_PLACE_TO_TURN: lambda scene, claim: (
        _took_place(scene, claim) and scene.position.turns_a_card(claim.other)
    ),
    Says.TOOK_PLACE_TO_CLEAR: lambda scene, claim: (
        _took_place(scene, claim)
        and scene.position.column_of(claim.other) is not None
        and not scene.position.turns_a_card(claim.other)
    ),
    Says.TOOK_STOCK_PLACE: lambda scene, claim: (
        _took_place(scene, claim) and claim.other in scene.position.in_sight.talon
    ),
    Says.TOOK_HIDDEN_PLACE: lambda scene, claim: (
        _took_place(scene, claim) and _is_hidden(scene.position, claim.other)
    ),
    Says.TOOK_COLUMN: lambda scene, claim: (
        _took_column(scene, claim) and not _is_hidden(scene.position, claim.other)
    ),
    Says.TOOK_COLUMN_TO_FREE: _took_column_to_free,
    Says.TOOK_HIDDEN_COLUMN: lambda scene, claim: (
        _took_column(scene, claim) and _is_hidden(scene.position, claim.other)
    ),
    Says.LAY_DEEPER: lambda scene, claim: (
        0 < depth(scene.position, claim.card) < depth(scene.position, claim.other)
    ),
    Says.WOULD_BRING_UP: _would_bring_up,
    Says.WENT_UP_NEEDED: _went_up_needed,
    Says.WENT_UP: lambda scene, claim: _went_up(scene, claim) and RANK[claim.other] > 1,
    Says.BURIED_NEEDED: lambda scene, claim: (
        _buried(scene, claim) and _is_spoiled(scene, claim.other)
    ),
    Says.BURIED: _buried,
    Says.COVERED_NEEDED: _covered_needed,
    Says.COVERED: _covered,
    Says.REGROUPED: lambda scene, claim: (
        _regroups(scene, claim) and _is_put_out_of_reach(scene, claim.other)
    ),
    Says.LEFT_OUT_OF_REACH: lambda scene, claim: (
        _regroups(scene, claim) and _is_out_of_reach(scene, claim.other)
    ),
    Says.SHIFTED: _shifted,
    Says.PASSED_NEEDED: lambda scene, claim: (
        not _move(scene).card
        and _is_put_out_of_reach(scene, claim.other)
        and any(move.card == claim.other for move in scene.plan)
    ),
    Says.PASSED: _passed,
    Says.COULD_WAIT: lambda scene, claim: (
        scene.position.ruleset == (1, None) and _freed_nothing(scene, claim)
    ),
    Says.FREED_NOTHING: _freed_nothing,
    Says.EMPTIED_FOR_NO_KING: _emptied_for_no_king,
}

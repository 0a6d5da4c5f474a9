"""What a plan does first, and what that is good for."""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from games.engine import rules
from games.engine.actions import Action, action_of, step_for, still_possible
from games.engine.best import is_safe
from games.engine.cards import RANK, SUIT, Card
from games.engine.moves import COLUMN_INDEX, DRAW, FOUNDATION, RECYCLE, Move
from games.engine.position import Position
from games.engine.steps import reachable

from .values import Checks, Claim, Says, Scene, first_true


class Turn(NamedTuple):
    """One of a plan's card moves."""

    before: Position
    move: Move
    number: int  # from 0, with the draws

    @property
    def after(self) -> Position:
        return rules.play(self.before, self.move)[0]

    @property
    def under(self) -> Card:
        """The card that it is put on."""
        place = self.move.place
        cards = self.before.columns[COLUMN_INDEX[place]].cards if place in COLUMN_INDEX else ()
        return cards[-1] if cards else ""

    @property
    def turns_a_card(self) -> bool:
        return self.before.turns_a_card(self.move.card)

    @property
    def clears_a_column(self) -> bool:
        return _spaces(self.after) > _spaces(self.before)


@lru_cache(maxsize=16)
def turns_of(scene: Scene) -> list[Turn]:
    turns, position = [], scene.position
    for number, move in enumerate(scene.plan):
        turns += [Turn(position, move, number)] if move.card else []
        position = rules.play(position, move)[0]
    return turns


def in_view(scene: Scene) -> list[Claim]:
    """The plan's first move. It names only cards that are face up on the table."""
    if not (move := scene.plan[0]).card:
        kinds = Says.RECYCLE, Says.DRAW_BLINDLY, Says.DRAW_FOR_A_CARD, Says.DRAW
        return first_true(CHECKS, scene, *map(Claim, kinds))
    under = Turn(scene.position, move, 0).under
    kinds = Says.SEND_UP, Says.BRING_DOWN, Says.FILL_COLUMN, Says.PUT_ON
    return first_true(CHECKS, scene, *(Claim(kind, move.card, under) for kind in kinds))


def in_full(scene: Scene) -> list[Claim]:
    """The plan's first card move, with the draws that lead to it, and what it is good for."""
    if not (turns := turns_of(scene)):
        return in_view(scene)
    card, later = turns[0].move.card, [turn.move.card for turn in turns[1:]]
    drawing = first_true(CHECKS, scene, *(Claim(kind, card) for kind in _DRAWING_TO))
    if turns[0].number and not drawing:
        return in_view(scene)
    at_once = [Claim(kind, card) for kind in (Says.TURNS_CARD, Says.CLEARS_COLUMN)]
    at_once += (Claim(kind, card, other) for kind in _PREPARING for other in later)
    aims = [Claim(kind, card, other) for kind in _AIMS for other in reversed(later)]
    regrouping = [Claim(Says.BRINGS_UP, card, other) for other in later]
    # A twin would make the same place, so what only this card does is said first.
    reasons = first_true(CHECKS, scene, *at_once) or first_true(CHECKS, scene, *regrouping)
    aim = first_true(CHECKS, scene, *aims)
    if reasons and aim and (reasons[0].says, aim[0].says) == (Says.HOLDS, Says.MAKES_PLACE):
        reasons = []
    reasons = reasons + aim or first_true(CHECKS, scene, Claim(Says.IS_SAFE, card))
    return (drawing or in_view(scene)) + reasons


def target(scene: Scene) -> Move | None:
    """The card move that a draw or a first step is heading for."""
    if not (turns := turns_of(scene)) or turns[0].number:
        return turns[0].move if turns else None
    aims = (claim.other for claim in in_full(scene) if claim.says in (*_AIMS, Says.BARES))
    return next((_later(scene, card)[-1].move for card in aims), None)


def _spaces(position: Position) -> int:
    return sum(not column.cards for column in position.columns)


def _first(scene: Scene) -> Turn:
    return turns_of(scene)[0]


def _later(scene: Scene, card: Card) -> list[Turn]:
    first, *rest = turns_of(scene)
    return [turn for turn in rest if turn.move.card == card != first.move.card]


def _needing_the_first(scene: Scene, card: Card) -> list[Turn]:
    """The card's later moves that cannot be made now, nor by the plan without its first."""
    actions = ((turn, action_of(turn.move)) for turn in _later(scene, card))
    return [
        turn
        for turn, action in actions
        if not step_for(scene.position, action) and action not in _without_the_first(scene)
    ]


@lru_cache(maxsize=16)
def _without_the_first(scene: Scene) -> set[Action]:
    return still_possible(scene.position, scene.plan[_first(scene).number + 1 :])


def _draws_to(scene: Scene, card: Card, *, up: bool) -> bool:
    first, position = _first(scene), scene.position
    is_known = card in position.talon and not position.stock_is_unseen
    return is_known and first.number > 0 and action_of(first.move) == (card, up)


def _draws_for_a_card(scene: Scene, _claim: Claim) -> bool:
    turns = turns_of(scene)
    return scene.plan[0] == DRAW and bool(turns) and turns[0].move.card in scene.position.talon


def _puts_on(scene: Scene, claim: Claim) -> bool:
    first = _first(scene)
    goes_down = first.move.card == claim.card and first.move.place != FOUNDATION
    return goes_down and not first.number and first.under == claim.other


def _bares(scene: Scene, claim: Claim) -> bool:
    first, second, *_ = turns_of(scene)
    lay_on_it = any((claim.other, claim.card) in pairwise(up) for _, up in first.before.columns)
    return lay_on_it and second.move == (claim.other, FOUNDATION)


def _holds(scene: Scene, claim: Claim) -> bool:
    comes_down = scene.position.is_up(claim.card)
    return comes_down and any(turn.under == claim.card for turn in _later(scene, claim.other))


def _lets_down(scene: Scene, claim: Claim) -> bool:
    card, other = claim.card, claim.other
    lies_on_it = (SUIT[other], RANK[other] + 1) == (SUIT[card], RANK[card])
    comes_down = any(turn.before.is_up(other) for turn in _later(scene, other))
    return scene.position.is_up(card) and lies_on_it and comes_down


def _brings_up(scene: Scene, claim: Claim) -> bool:
    first = _first(scene)
    if claim.card not in first.before.talon or first.before.ruleset.draw == 1:
        return False
    is_new = claim.other in reachable(first.after.in_sight).keys() - reachable(scene.position)
    return is_new and bool(_later(scene, claim.other))


_DRAWING_TO = Says.DRAW_TO_SEND, Says.DRAW_TO_PLAY
_PREPARING = Says.BARES, Says.HOLDS, Says.LETS_DOWN
_AIMS = Says.MAKES_PLACE, Says.LEADS_TO_TURN, Says.LEADS_TO_SPACE

CHECKS: Checks = {
    Says.SEND_UP: lambda scene, claim: scene.plan[0] == (claim.card, FOUNDATION),
    Says.PUT_ON: lambda scene, claim: claim.other and _puts_on(scene, claim),
    Says.FILL_COLUMN: lambda scene, claim: not claim.other and _puts_on(scene, claim),
    Says.BRING_DOWN: lambda scene, claim: (
        scene.position.is_up(claim.card) and _puts_on(scene, claim)
    ),
    Says.DRAW: lambda scene, _: scene.plan[0] == DRAW,
    Says.DRAW_FOR_A_CARD: _draws_for_a_card,
    Says.DRAW_BLINDLY: lambda scene, _: scene.plan[0] == DRAW and scene.position.stock_is_unseen,
    Says.RECYCLE: lambda scene, _: scene.plan[0] == RECYCLE,
    Says.DRAW_TO_SEND: lambda scene, claim: _draws_to(scene, claim.card, up=True),
    Says.DRAW_TO_PLAY: lambda scene, claim: _draws_to(scene, claim.card, up=False),
    Says.TURNS_CARD: lambda scene, _: _first(scene).turns_a_card,
    Says.CLEARS_COLUMN: lambda scene, _: _first(scene).clears_a_column,
    Says.IS_SAFE: lambda scene, claim: (
        _first(scene).move == (claim.card, FOUNDATION) and is_safe(scene.position, claim.card)
    ),
    Says.BARES: _bares,
    Says.HOLDS: _holds,
    Says.LETS_DOWN: _lets_down,
    Says.MAKES_PLACE: lambda scene, claim: any(
        turn.turns_a_card and turn.under == claim.card
        for turn in _needing_the_first(scene, claim.other)
    ),
    Says.LEADS_TO_TURN: lambda scene, claim: any(
        turn.turns_a_card for turn in _needing_the_first(scene, claim.other)
    ),
    Says.LEADS_TO_SPACE: lambda scene, claim: any(
        turn.clears_a_column for turn in _needing_the_first(scene, claim.other)
    ),
    Says.BRINGS_UP: _brings_up,
}

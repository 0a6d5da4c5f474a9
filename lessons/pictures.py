"""Positions as templates draw them, and each step with its before and after."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from babel.lists import format_list
from django.utils.translation import get_language, ngettext, to_locale
from django.utils.translation import gettext as _

from games.api.reviews.sentences import card_name
from games.engine import notation, rules
from games.engine.cards import SUITS, Card, Pile
from games.engine.deal import deal, numbered_deck
from games.engine.moves import COLUMN_PLACES, Move
from games.engine.position import Position
from games.engine.ruleset import Ruleset

from .steps import STEPS, Step
from .tables import LESSON

CLOSE_UP = 4  # columns
FRESH_DEAL = deal(numbered_deck(5), Ruleset(1))


class Slot(NamedTuple):
    card: Card | None  # None is face down
    marked: bool = False
    fanned: int = 0


class Scene(NamedTuple):
    step: Step
    before: Position
    moves: list[Move]
    after: Position


def scenes() -> Iterator[Scene]:
    position = LESSON
    for step in STEPS:
        moves = notation.parse_moves(step.moves)
        after = rules.replay(position, moves)
        yield Scene(step, position, moves, after)
        position = after


def picture(position: Position, columns: int = CLOSE_UP, marked: Card = "") -> dict[str, Any]:
    def slots(cards: Pile) -> list[Slot]:
        return [Slot(card, card == marked) for card in cards]

    fan = slots(position.waste[-position.ruleset.draw :])
    piles = {
        "stock": [Slot(None)] if position.stock else [],
        "waste": [slot._replace(fanned=at) for at, slot in enumerate(fan)],
        **{f"f{suit}": [] for suit in SUITS},
        **{f"f{card[1]}": slots((card,)) for card in position.foundation_tops()},
    }
    for place, (hidden, cards) in zip(COLUMN_PLACES[:columns], position.columns, strict=False):
        piles[place] = [Slot(None)] * len(hidden) + slots(cards)
    return {"piles": piles, "description": " ".join(_describe(position, columns))}


def illustrated_steps() -> list[dict[str, Any]]:
    return [_illustrate(scene) for scene in scenes()]


def _illustrate(scene: Scene) -> dict[str, Any]:
    step, before, moves, after = scene
    marked = moves[0].card if moves else "6H"
    answers = [
        {**answer._asdict(), "right": not rules.refusal(after, notation.parse_move(answer.move))}
        for answer in (step.question.answers if step.question else ())
    ]
    film = {
        "position": notation.format_position(before),
        "draw": before.ruleset.draw,
        "moves": notation.format_moves(moves),
    }
    return step._asdict() | {
        "before": picture(before, marked=marked),
        "after": picture(after) if moves else None,
        "answers": answers,
        "film": film,
    }


def _describe(position: Position, columns: int) -> Iterator[str]:
    """The picture in words, for those who cannot see it."""
    locale = to_locale(get_language() or "en")

    def listed(cards: Pile) -> str:
        return format_list(list(map(card_name, cards)), locale=locale) or _("empty")

    size = len(position.stock)
    yield ngettext("Stock: %(count)s card.", "Stock: %(count)s cards.", size) % {"count": size}
    yield _("Waste, ending on its top card: %(cards)s.") % {
        "cards": listed(position.waste[-position.ruleset.draw :])
    }
    yield _("Foundations: %(cards)s.") % {"cards": listed(tuple(position.foundation_tops()))}
    for number, (hidden, cards) in enumerate(position.columns[:columns], 1):
        values = {"number": number, "count": len(hidden), "cards": listed(cards)}
        if not hidden:
            yield _("Column %(number)s: %(cards)s.") % values
            continue
        yield (
            ngettext(
                "Column %(number)s: %(count)s card face down, then %(cards)s.",
                "Column %(number)s: %(count)s cards face down, then %(cards)s.",
                len(hidden),
            )
            % values
        )

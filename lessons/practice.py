"""The practice table: its two goals, and a move explained."""

from django.utils.translation import gettext as _

from games.api.common.wording import HINTS
from games.engine.cards import KING, RANK
from games.engine.hint import hint
from games.engine.moves import FOUNDATION, Move
from games.engine.position import Position
from games.engine.steps import tableau_steps, talon_steps

from .tables import PRACTICE

KINGS_COLUMN = 2


def goals(position: Position) -> dict[str, bool]:
    hidden, at_first = (table.columns[KINGS_COLUMN].hidden for table in (position, PRACTICE))
    return {"hearts": position.is_up("2H"), "uncovered": len(hidden) < len(at_first)}


def explain(position: Position) -> tuple[Move | None, str]:
    """A move toward a goal if there is one at hand, or else a hint."""
    if _space_is_taken(position):
        return None, _("The king of clubs needed that empty column. Undo to get it back.")
    for step in (*tableau_steps(position), *talon_steps(position)):
        card, place = step.move
        if card == "KC" and position.turns_a_card(card):
            return step.move, _("Move the king of clubs to the empty column. That uncovers a card.")
        if (
            place != FOUNDATION
            or card not in ("AH", "2H")
            or (step.lead_in and step.lead_in[0].card)
        ):
            continue
        if step.lead_in and card in position.waste:
            gone_by = _(
                "The 2 of hearts has gone by. Undo back to it, or go round the stock again."
            )
            return step.moves[0], gone_by
        if step.lead_in:
            return step.moves[0], _("Tap the stock. The 2 of hearts will come up.")
        if card == "AH":
            return step.move, _("Send the ace of hearts up. An ace starts its suit’s foundation.")
        return step.move, _("Send the 2 of hearts up. It is next after the ace.")
    move, reason = hint(position)
    return move, str(HINTS[reason])


def _space_is_taken(position: Position) -> bool:
    """Whether another king stands in an emptied column, and no other is free."""
    columns = position.columns
    has_king = any(not hidden and cards and RANK[cards[0]] == KING for hidden, cards in columns)
    return has_king and position.turns_a_card("KC") and all(cards for _hidden, cards in columns)

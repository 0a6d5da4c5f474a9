/** The practice's two goals, and a move toward them. lessons/practice.py is the API's copy. */
/** @import {Move} from "../engine/moves.js" */
/** @import {Position} from "../engine/position.js" */
import { KING, RANK } from "../engine/cards.js";
import { hint } from "../engine/hint.js";
import { FOUNDATION, moveOf, partsOf } from "../engine/moves.js";
import { isUp, turnsACard } from "../engine/position.js";
import { tableauSteps, talonSteps } from "../engine/steps.js";
import { gettext } from "../ui/i18n.js";
import { HINTS } from "../ui/wording.js";

const KINGS_COLUMN = 2;

/** @param {Position} position @param {Position} start @returns {Record<string, boolean>} */
export const goals = (position, start) => ({
  hearts: isUp(position, "2H"),
  uncovered:
    position.columns[KINGS_COLUMN].hidden.length < start.columns[KINGS_COLUMN].hidden.length,
});

/** Whether another king stands in an emptied column, and no other is free. @param {Position} position */
const spaceIsTaken = (position) =>
  turnsACard(position, "KC") &&
  position.columns.every(({ cards }) => cards.length) &&
  position.columns.some(({ hidden, cards }) => !hidden.length && RANK[cards[0]] === KING);

/** A move toward a goal if there is one at hand, or else a hint.
 * @param {Position} position
 * @returns {{move: Move | null, message: string, undoUntil?: (earlier: Position) => boolean}} */
export function explain(position) {
  if (spaceIsTaken(position)) {
    const message = gettext("The king of clubs needed that empty column. Undo to get it back.");
    return { move: null, message, undoUntil: (earlier) => !spaceIsTaken(earlier) };
  }
  for (const { card, place, leadIn } of [...tableauSteps(position), ...talonSteps(position)]) {
    const move = moveOf(card, place);
    if (card === "KC" && turnsACard(position, card))
      return {
        move,
        message: gettext("Move the king of clubs to the empty column. That uncovers a card."),
      };
    if (place !== FOUNDATION || !["AH", "2H"].includes(card)) continue;
    if (leadIn.length && partsOf(leadIn[0])[0]) continue;
    if (leadIn.length && position.waste.includes(card)) {
      const message = gettext(
        "The 2 of hearts has gone by. Undo back to it, or go round the stock again.",
      );
      return {
        move: leadIn[0],
        message,
        undoUntil: ({ waste }) => !waste.slice(0, -1).includes(card),
      };
    }
    if (leadIn.length)
      return { move: leadIn[0], message: gettext("Tap the stock. The 2 of hearts will come up.") };
    if (card === "AH")
      return {
        move,
        message: gettext("Send the ace of hearts up. An ace starts its suit’s foundation."),
      };
    return { move, message: gettext("Send the 2 of hearts up. It is next after the ace.") };
  }
  const { move, reason } = hint(position);
  return { move, message: HINTS[reason] };
}

/** The move that a typed one means in a position. The rules then judge it like any other. */
/** @import {Move} from "../engine/moves.js" */
/** @import {Position} from "../engine/position.js" */
/** @import {TypedMove} from "./reading.js" */
import { BEST, COLUMN_INDEX, COLUMN_PLACES, FOUNDATION, moveOf } from "../engine/moves.js";
import { foundationTops } from "../engine/position.js";
import { refusal } from "../engine/rules.js";
import { gettext } from "../ui/i18n.js";
import { CARD_NAMES, emptyColumn } from "../ui/names.js";
import { REFUSALS } from "../ui/wording.js";

/** @param {Position} position @param {string} to A place, or the card to lie on. */
function placeFor(position, to) {
  if (!(to in CARD_NAMES)) return to;
  const index = position.columns.findIndex(({ cards }) => cards.at(-1) === to);
  return foundationTops(position).includes(to) ? FOUNDATION : COLUMN_PLACES[index];
}

/** @param {Position} position @param {TypedMove} typed @returns {{move?: Move, problem?: string}} */
export function moveFor(position, { from, to = BEST }) {
  const place = placeFor(position, to);
  const isOtherSuit = (/** @type {string} */ card) =>
    place === FOUNDATION && to in CARD_NAMES && card[1] !== to[1];
  const cards =
    from === "waste"
      ? position.waste.slice(-1)
      : (position.columns[COLUMN_INDEX[from]]?.cards ?? [from]);
  if (from === "waste" && !cards.length) return { problem: gettext("The waste is empty.") };
  if (!cards.length) return { problem: emptyColumn(from) };
  if (!place || cards.every(isOtherSuit))
    return { problem: gettext("Not at the end of a column: %(card)s.", { card: CARD_NAMES[to] }) };
  // A tap never takes a card down, but typing its name is no slip.
  if (to === BEST && foundationTops(position).includes(from)) {
    const move = COLUMN_PLACES.map((each) => moveOf(from, each)).find(
      (each) => !refusal(position, each),
    );
    return move ? { move } : { problem: REFUSALS.no_place };
  }
  // Of a column's cards, at most one fits a place.
  const moves = cards.map((card) => moveOf(card, place));
  return { move: moves.find((move) => place !== BEST && !refusal(position, move)) ?? moves.at(-1) };
}

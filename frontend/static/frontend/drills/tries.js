/** What a move in a drill comes to. */
/** @import {Move} from "../engine/moves.js" */
import { FOUNDATION, partsOf } from "../engine/moves.js";

/**
 * @typedef {{moves: Move[], right: boolean, chance: number, message: string}} Try
 *
 * @typedef {object} Drill
 * @property {string} id
 * @property {string} position
 * @property {number} draw
 * @property {number | null} passes
 * @property {number} recycles
 * @property {string | null} [put_off] What to say of a sound move that is no try.
 * @property {Try[]} tries The best first.
 */

/** Twins' columns are alike, since a run can hop between them. @param {Move} move */
function actionOf(move) {
  const [card, place] = partsOf(move);
  return card ? `${card} ${place === FOUNDATION}` : "";
}

/** Nothing, if the move leaves the choice still to be made.
 * @param {Drill} drill @param {Move} move @param {number} draws How often the stock was turned before it. */
export const tryOf = ({ tries }, move, draws) =>
  tries.find(
    ({ moves }) =>
      actionOf(moves[moves.length - 1]) === actionOf(move) &&
      (actionOf(move) !== "" || moves.length - 1 === draws),
  );

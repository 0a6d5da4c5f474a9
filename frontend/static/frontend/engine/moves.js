/** Moves, which are their own text: "draw", "recycle", "6H>t3" or "AS>f". */
/** @import {Card} from "./cards.js" */

/** @typedef {string} Move */

/** @typedef {"face_down" | "covered" | "same_pile" | "wrong_color" | "wrong_rank" | "king_only"
 *   | "foundation_order" | "no_place" | "stock_empty" | "stock_not_empty" | "nothing_to_draw"
 *   | "no_passes_left" | "already_won"} Refusal */

export const FOUNDATION = "f";
export const WASTE = "w";
export const BEST = "best";
export const COLUMN_PLACES = [1, 2, 3, 4, 5, 6, 7].map((number) => `t${number}`);
/** @type {Record<string, number>} */
export const COLUMN_INDEX = Object.fromEntries(COLUMN_PLACES.map((place, at) => [place, at]));

export const DRAW = "draw";
export const RECYCLE = "recycle";
/** Whichever of the two applies. */
export const STOCK = "stock";

/** @param {Card} card @param {string} place @returns {Move} */
export const moveOf = (card, place) => `${card}>${place}`;

/** A move of the stock has no card. @param {Move} move @returns {[Card, string]} */
export const partsOf = (move) => (move[2] === ">" ? [move.slice(0, 2), move.slice(3)] : ["", move]);

export class IllegalMoveError extends Error {
  /** @param {Move} move @param {Refusal} reason */
  constructor(move, reason) {
    super(`${move} is illegal: ${reason}`);
    this.move = move;
    this.reason = reason;
  }
}

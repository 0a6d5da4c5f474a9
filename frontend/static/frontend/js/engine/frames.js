/** The tables that a line of moves passes through. The server says what each move turns. */
/** @import {Card, Piles} from "./types.js" */
import { carry, pileAt, pileOf, turnStock } from "./piles.js";

/** @param {Piles} start @param {number} draw @param {string[]} moves @param {Card[][]} turned
 * @returns {Piles[]} One more than there are moves. */
export function framesOf(start, draw, moves, turned) {
  const frames = [start];
  moves.forEach((move, turn) => {
    const piles = JSON.parse(JSON.stringify(frames[turn]));
    const [card, place] = move.split(">");
    const source = place ? (pileOf(piles, card) ?? "") : "waste";
    if (place) carry(piles, card, pileAt(card, place));
    else turnStock(piles, draw);
    const shown = turned[turn];
    piles[source].splice(piles[source].length - shown.length, shown.length, ...shown);
    frames.push(piles);
  });
  return frames;
}

/** Scores. They follow from the line as it stands, so Undo restores them. */
/** @import {Position} from "./position.js" */
/** @import {Played} from "./rules.js" */
import { COLUMN_INDEX, FOUNDATION, RECYCLE, WASTE, partsOf } from "./moves.js";
import { cardsUp } from "./position.js";

const VEGAS_STAKE = 52;
const FREE_RECYCLES_IN_DRAW_3 = 3;
const SHORTEST_BONUS_SECONDS = 30;

/** What a move adds to a standard score, after that many recycles. It stops at 0.
 * @param {Played} played @param {number} standard @param {number} draw @param {number} recycles */
export function points({ move, source, turned }, standard, draw, recycles) {
  let worth = { [WASTE]: 5, [FOUNDATION]: -15 }[source] ?? 0;
  if (move === RECYCLE) worth = draw === 1 ? -100 : recycles >= FREE_RECYCLES_IN_DRAW_3 ? -20 : 0;
  else if (partsOf(move)[1] === FOUNDATION) worth = 10;
  return Math.max(worth + (source in COLUMN_INDEX ? 5 * turned : 0), -standard);
}

/** @param {Position} position */
export const vegas = (position) => 5 * cardsUp(position) - VEGAS_STAKE;

/** For a win in this time. @param {number} elapsedMs */
export function bonus(elapsedMs) {
  const seconds = Math.floor(elapsedMs / 1000);
  return seconds >= SHORTEST_BONUS_SECONDS ? Math.floor(700_000 / seconds) : 0;
}

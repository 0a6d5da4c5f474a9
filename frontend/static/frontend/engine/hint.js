/** A useful move and the reason for it, or the truth that there is none.
 * games/engine/hint.py says why it never circles and never looks at a face-down column card. */
/** @import {Move} from "./moves.js" */
/** @import {Position} from "./position.js" */
/** @import {Step} from "./steps.js" */
import { isSafe } from "./best.js";
import { DRAW, FOUNDATION, RECYCLE, moveOf } from "./moves.js";
import {
  cardsUp,
  columnOf,
  hiddenCount,
  isUp,
  stockIsUnseen,
  talon,
  turnsACard,
} from "./position.js";
import { highest } from "./ranking.js";
import { movesOf, stepsUp, tableauKey, tableauSteps, take, talonSteps } from "./steps.js";

/** @typedef {{move: Move | null, reason: string}} Hint */

/** Without a stock that is unseen. @param {Position} position */
const inSight = (position) =>
  stockIsUnseen(position) ? { ...position, stock: [], passes: 1 } : position;

/** @param {Position} position @returns {Hint} */
export function hint(position) {
  // With an unseen stock only the table can be known, so a draw is always worth a try.
  const isBlind = stockIsUnseen(position);
  const known = inSight(position);
  const step = nextStep(known);
  if (step) return explain(known, step);
  return isBlind ? { move: DRAW, reason: "draw" } : { move: null, reason: "stuck" };
}

/** The hinted move, and the card move that it leads to if it is a draw or a hop.
 * @param {Position} position @returns {Move[]} */
export function plan(position) {
  const step = nextStep(inSight(position));
  if (step) return [...step.leadIn, moveOf(step.card, step.place)];
  return stockIsUnseen(position) ? [DRAW] : [];
}

/** None if no moves can turn a card, play from the waste or raise the foundations' total.
 * @param {Position} start @returns {Step | undefined} */
export function nextStep(start) {
  const atHand = gains(start);
  if (atHand.length || !(talon(start).length || hiddenCount(start))) {
    // Nothing can lie on a safe card, so sending it up first spoils no gain.
    const safe = stepsUp(start).find(({ card, leadIn }) => !leadIn.length && isSafe(start, card));
    return safe ?? highest(atHand, (step) => worth(start, step));
  }

  const seen = new Set([tableauKey(start)]);
  /** @type {{position: Position, first?: Step}[]} */
  const queue = [{ position: start }];
  let mostUp = cardsUp(start);
  let wayUp;
  for (const { position, first } of queue) {
    for (const step of tableauSteps(position)) {
      const after = take(position, step);
      const key = tableauKey(after);
      if (seen.has(key)) continue;
      if (gains(after).length) return first ?? step;
      seen.add(key);
      queue.push({ position: after, first: first ?? step });
      if (cardsUp(after) > mostUp) [mostUp, wayUp] = [cardsUp(after), first ?? step];
    }
  }
  return wayUp;
}

/** The step's first move, with what it is good for.
 * @param {Position} position @param {Step} step @returns {Hint} */
export const explain = (position, step) => ({
  move: movesOf(step)[0],
  reason: reasonFor(position, step),
});

/** @param {Position} position @param {Step} step */
function reasonFor(position, step) {
  const { card, place, leadIn } = step;
  if (leadIn[0] === DRAW || leadIn[0] === RECYCLE) return leadIn[0];
  if (leadIn.length) return "frees_card";
  if (turnsACard(position, card)) return "turns_card";
  if (place === FOUNDATION) return isSafe(position, card) ? "safe_foundation" : "foundation";
  if (isUp(position, card)) return "takes_back";
  if (!position.waste.includes(card)) return "empties_column";
  return opensATurn(position, step) ? "opens_move" : "plays_waste";
}

/** @param {Position} position */
const turningSteps = (position) =>
  tableauSteps(position).filter(({ card }) => turnsACard(position, card));

/** @param {Position} position */
function gains(position) {
  // Under a limit, a card that is passed over may not come again.
  const drawn = talonSteps(position).filter(
    ({ card }, _, [nearest]) => !position.passes || card === nearest.card,
  );
  return [...turningSteps(position), ...drawn];
}

/** @param {Position} position @param {Step} step */
const opensATurn = (position, step) =>
  turningSteps(take(position, step)).length > turningSteps(position).length;

/** Ties go to the first step, which for the talon is the nearest card.
 * @param {Position} position @param {Step} step */
function worth(position, step) {
  const { card, place, leadIn } = step;
  const safe = place === FOUNDATION && isSafe(position, card);
  const column = position.columns[columnOf(position, card)];
  if (column) return [4, 2 * column.hidden.length + Number(safe || place !== FOUNDATION)];
  if (safe && !leadIn.length) return [5, 0];
  if (safe || opensATurn(position, step)) return [3, 0];
  return [place === FOUNDATION ? 2 : 1, 0];
}

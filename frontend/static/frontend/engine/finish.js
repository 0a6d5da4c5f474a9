/** Whether a game whose columns are all face up can be played out, and a plain way to do it. */
/** @import {Move} from "./moves.js" */
/** @import {Position} from "./position.js" */
/** @import {Step} from "./steps.js" */
import { FOUNDATION } from "./moves.js";
import { cardsUp, hiddenCount, isWon, talon } from "./position.js";
import { highest } from "./ranking.js";
import { movesOf, stepsUp, tableauKey, tableauSteps, take, talonSteps } from "./steps.js";

const SEARCH_LIMIT = 1500;
/** @type {WeakMap<Position, Move[] | null>} */
const found = new WeakMap();

/** Whether Finish wins in at most that many moves. @param {Position} position @param {number} within */
export function canFinish(position, within) {
  const line = finishingLine(position);
  return !isWon(position) && line !== null && line.length <= within;
}

/** @param {Position} position @returns {Move[] | null} */
export function finishingLine(position) {
  if (hiddenCount(position)) return null;
  if (!found.has(position)) {
    const [end, line] = sendAllUp(position);
    found.set(position, isWon(end) ? line : search(position));
  }
  return found.get(position) ?? null;
}

/** From the columns alone. @param {Position} position @returns {[Position, Move[]]} */
export function sendBareCardsUp(position) {
  const line = [];
  for (let step; (step = stepsUp(position).find(({ leadIn }) => !leadIn.length));) {
    position = take(position, step);
    line.push(...movesOf(step));
  }
  return [position, line];
}

/** After a step, every card that it frees goes up.
 * @param {[Position, Move[]]} soFar @param {Step} step @returns {[Position, Move[]]} */
export function goOn([position, line], step) {
  const [after, rest] = sendBareCardsUp(take(position, step));
  return [after, [...line, ...movesOf(step), ...rest]];
}

/** @param {Position} position @returns {[Position, Move[]]} */
function sendAllUp(position) {
  let soFar = sendBareCardsUp(position);
  for (let step; (step = talonSteps(soFar[0]).find(({ place }) => place === FOUNDATION));)
    soFar = goOn(soFar, step);
  return soFar;
}

/** Best first toward an empty talon, from where the rest is certain. @param {Position} start */
function search(start) {
  const seen = new Set();
  const frontier = [{ position: start, line: /** @type {Move[]} */ ([]), score: [0, 0] }];
  while (seen.size < SEARCH_LIMIT) {
    const next = highest(frontier, ({ score }) => score);
    if (!next) break;
    frontier.splice(frontier.indexOf(next), 1);
    const { position, line } = next;
    if (!talon(position).length) return [...line, ...sendAllUp(position)[1]];
    for (const step of [...tableauSteps(position), ...talonSteps(position)]) {
      const after = take(position, step);
      const key = `${tableauKey(after)} ${after.stock} ${after.waste} ${after.recycles}`;
      if (seen.has(key)) continue;
      seen.add(key);
      const moves = [...line, ...movesOf(step)];
      const score = [cardsUp(after) - 2 * talon(after).length, -moves.length];
      frontier.push({ position: after, line: moves, score });
    }
  }
  return null;
}

/** The line that Finish plays. games/engine/best_finish.py says how it is chosen. */
/** @import {Move} from "./moves.js" */
/** @import {Position} from "./position.js" */
import { finishingLine, goOn, sendBareCardsUp } from "./finish.js";
import { DRAW, FOUNDATION, RECYCLE, moveOf, partsOf } from "./moves.js";
import { isWon, talon } from "./position.js";
import { highest } from "./ranking.js";
import { acceptingColumns, playUnchecked } from "./rules.js";
import { points } from "./score.js";
import { movesOf, talonSteps } from "./steps.js";

/** @typedef {[recycles: number, pointsLost: number, moves: number]} Cost Less is better in each. */

const WIDTH = 12;
const UNFLOORED = 1e6;

/** @param {Position} position @returns {Move[] | null} */
export function bestFinish(position) {
  const plain = finishingLine(position);
  if (!plain) return null;
  const simple = [plain, ...firstPlaceLines(position)];
  const costs = simple.map((line) => costOf(position, line));
  const marks = /** @type {Cost} */ (
    costs[0].map((_, at) => Math.min(...costs.map((cost) => cost[at])))
  );
  const lines = [...simple, ...beamLines(position)].map((line) =>
    withDetours(position, line, marks),
  );
  const best = highest(lines, (line) => {
    const cost = costOf(position, line);
    const misses = cost.filter((own, at) => own > marks[at]).length;
    return [-Number(line.length > plain.length), -misses, -cost[0], -cost[2], -cost[1]];
  });
  return best ?? plain;
}

/** @param {Position} position @param {Move[]} line @returns {Cost} */
function costOf(position, line) {
  let [earned, recycles] = [0, 0];
  for (const move of line) {
    const [after, played] = playUnchecked(position, move);
    earned += points(played, UNFLOORED, position.draw, recycles);
    [position, recycles] = [after, recycles + Number(move === RECYCLE)];
  }
  return [recycles, -earned, line.length];
}

/** One line, or none if that player does not win. @param {Position} position */
function firstPlaceLines(position) {
  let soFar = sendBareCardsUp(position);
  for (let step; (step = talonSteps(soFar[0])[0]);) soFar = goOn(soFar, step);
  return isWon(soFar[0]) ? [soFar[1]] : [];
}

/** @param {Position} start */
function beamLines(start) {
  let beam = [sendBareCardsUp(start)];
  for (let left = talon(start).length; left; left--) {
    const options = beam
      .flatMap((soFar) =>
        talonSteps(soFar[0]).map((step) => ({
          soFar,
          step,
          effort: effortOf([...soFar[1], ...movesOf(step)]),
        })),
      )
      .sort((one, other) => one.effort - other.effort);
    /** @type {Map<string, [Position, Move[]]>} */
    const found = new Map();
    for (const { soFar, step } of options) {
      const next = goOn(soFar, step);
      const key = `${next[0].stock} ${next[0].waste} ${next[0].foundations}`;
      if (!found.has(key)) found.set(key, next);
      if (found.size === WIDTH) break;
    }
    beam = [...found.values()];
  }
  return beam.filter(([position]) => isWon(position)).map(([, line]) => line);
}

/** Turns of the waste count most, then draws, then moves to a column. @param {Move[]} moves */
const effortOf = (moves) =>
  moves.reduce(
    (sum, move) =>
      sum +
      (move === RECYCLE ? 1e6 : move === DRAW ? 1e3 : Number(partsOf(move)[1] !== FOUNDATION)),
    0,
  );

/** @param {Position} position @param {Move[]} line @param {Cost} marks */
function withDetours(position, line, marks) {
  const [, lost, length] = costOf(position, line);
  let needed = (lost - marks[1]) / 5;
  if (needed <= 0 || needed > marks[2] - length) return line;
  const longer = [];
  for (const move of line) {
    const [card, place] = partsOf(move);
    const goesUp = needed && place === FOUNDATION && position.waste.includes(card);
    const [column] = goesUp ? acceptingColumns(position, card) : [];
    if (column) longer.push(moveOf(card, column));
    needed -= Number(Boolean(column));
    longer.push(move);
    [position] = playUnchecked(position, move);
  }
  return needed ? line : longer;
}

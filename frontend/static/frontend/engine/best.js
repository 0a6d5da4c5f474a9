/** Where a tap sends a card, judged from visible cards only. */
/** @import {Card} from "./cards.js" */
/** @import {Move} from "./moves.js" */
/** @import {Position} from "./position.js" */
import { IS_RED, KING, RANK } from "./cards.js";
import {
  BEST,
  COLUMN_INDEX,
  FOUNDATION,
  IllegalMoveError,
  STOCK,
  moveOf,
  partsOf,
} from "./moves.js";
import { isNextUp, isUp, turnsACard } from "./position.js";
import { highest } from "./ranking.js";
import { legalMoves, refusalToLift, stockMove } from "./rules.js";

/** Whether no card in play could still want to lie on this one.
 * @param {Position} position @param {Card} card */
export function isSafe({ foundations: [clubs, diamonds, hearts, spades] }, card) {
  const otherColor = IS_RED[card] ? Math.min(clubs, spades) : Math.min(diamonds, hearts);
  return RANK[card] <= 2 || otherColor >= RANK[card] - 1;
}

/** The place for each card that has one. @param {Position} position @param {Move[]} legal */
export function bestPlaces(position, legal) {
  /** @type {Record<Card, string[]>} */
  const options = {};
  for (const [card, place] of legal.map(partsOf))
    if (card && isWorthATap(position, card, place)) (options[card] ??= []).push(place);
  return Object.fromEntries(
    Object.entries(options).map(([card, places]) => [card, choose(position, card, places)]),
  );
}

/** The cards that can go up unasked. In Draw 3 the waste is left alone: it would regroup.
 * @param {Position} position @param {Move[]} legal */
export const safeCards = (position, legal) =>
  legal
    .map(partsOf)
    .filter(([card, place]) => place === FOUNDATION && isSafe(position, card))
    .map(([card]) => card)
    .filter((card) => position.draw === 1 || !position.waste.includes(card));

/** Turn `stock` and `6H>best` into the moves that they mean here.
 * @param {Position} position @param {Move} move @returns {Move} */
export function resolve(position, move) {
  if (move === STOCK) return stockMove(position);
  const [card, asked] = partsOf(move);
  if (asked !== BEST) return move;
  const place = bestPlaces(position, legalMoves(position))[card];
  if (place) return moveOf(card, place);
  throw new IllegalMoveError(move, refusalToLift(position, card) ?? "no_place");
}

/** @param {Position} position @param {Card} card @param {string} place */
function isWorthATap(position, card, place) {
  if (isUp(position, card)) return false;
  if (RANK[card] !== KING || place === FOUNDATION) return true;
  return position.waste.includes(card) || turnsACard(position, card);
}

/** @param {Position} position @param {Card} card @param {string[]} places */
function choose(position, card, places) {
  if (places.includes(FOUNDATION) && isSafe(position, card)) return FOUNDATION;
  const columns = places.filter((place) => place !== FOUNDATION);
  // Of two twins, leave bare the one that can go up, above all if that turns a card.
  const harmless = highest(columns, (place) => {
    const top = position.columns[COLUMN_INDEX[place]].cards.at(-1);
    return top && isNextUp(position, top) ? [-Number(turnsACard(position, top)), -1] : [0, 0];
  });
  return harmless ?? FOUNDATION;
}

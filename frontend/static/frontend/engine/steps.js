/** Moves as a search sees them: a step is one card's move with the moves that prepare it.
 * games/engine/steps.py says why these few are enough. */
/** @import {Card} from "./cards.js" */
/** @import {Move} from "./moves.js" */
/** @import {Position} from "./position.js" */
import { KING, RANK, TWIN, cardOf } from "./cards.js";
import { COLUMN_PLACES, DRAW, FOUNDATION, RECYCLE, moveOf } from "./moves.js";
import { columnOf, foundationTops, isNextUp, recyclesLeft, talon } from "./position.js";
import { acceptingColumns, playUnchecked } from "./rules.js";

/** @typedef {{card: Card, place: string, leadIn: Move[]}} Step Led in by draws, or by a hop. */

/** @param {Step} step */
export const movesOf = ({ card, place, leadIn }) => [...leadIn, moveOf(card, place)];

/** @param {Position} position @param {Step} step */
export const take = (position, step) =>
  movesOf(step).reduce((at, move) => playUnchecked(at, move)[0], position);

/** With the talon and the count of face-down cards, it tells positions apart, up to hops.
 * @param {Position} position */
export const tableauKey = ({ foundations, columns }) =>
  `${foundations} ${columns.flatMap(({ cards }) => cards.slice(0, 1)).sort()}`;

/** The cards that drawing can bring to the top of the waste, nearest first, with the draws.
 * @param {Position} position */
export function reachable(position) {
  const cards = talon(position);
  /** @type {Map<Card, Move[]>} */
  const found = new Map();
  /** @type {Move[]} */
  const draws = [];
  const seen = new Set();
  for (let drawn = position.waste.length; !seen.has(drawn);) {
    seen.add(drawn);
    if (drawn) found.set(cards[drawn - 1], [...draws]);
    if (drawn === cards.length && recyclesLeft(position) === 0) break;
    draws.push(drawn < cards.length ? DRAW : RECYCLE);
    drawn = drawn < cards.length ? Math.min(drawn + position.draw, cards.length) : 0;
  }
  return found;
}

/** @param {Position} position @param {Card} card @param {Move[]} leadIn @returns {Step[]} */
const toAColumn = (position, card, leadIn = []) =>
  acceptingColumns(position, card)
    .slice(0, 1)
    .map((place) => ({ card, place, leadIn }));

/** @param {Position} position @returns {Step[]} */
export const talonSteps = (position) =>
  [...reachable(position)].flatMap(([card, leadIn]) => [
    ...(isNextUp(position, card) ? [{ card, place: FOUNDATION, leadIn }] : []),
    ...toAColumn(position, card, leadIn),
  ]);

/** The steps that leave the talon alone, in an order that hops do not change.
 * @param {Position} position @returns {Step[]} */
export function tableauSteps(position) {
  const bases = position.columns
    .filter(({ hidden, cards }) => cards.length && (hidden.length || RANK[cards[0]] !== KING))
    .map(({ cards }) => cards[0]);
  // A card comes down only to carry another, so some card in play must be lower.
  const lowestInPlay = Math.min(...position.foundations) + 1;
  const tops = foundationTops(position).filter((card) => RANK[card] > lowestInPlay);
  return [
    ...stepsUp(position),
    ...[...bases, ...tops].flatMap((card) => toAColumn(position, card)),
  ];
}

/** The steps from a column to a foundation. @param {Position} position @returns {Step[]} */
export const stepsUp = (position) =>
  position.foundations.flatMap(
    (height, suit) => (height < KING && stepUp(position, cardOf(height + 1, suit))) || [],
  );

/** How a column's card gets to its foundation, if it is bare or can be bared.
 * @param {Position} position @param {Card} card @returns {Step | null} */
export function stepUp(position, card) {
  const cards = position.columns[columnOf(position, card)]?.cards;
  if (!cards) return null;
  if (cards.at(-1) === card) return { card, place: FOUNDATION, leadIn: [] };
  const twin = position.columns.findIndex((column) => column.cards.at(-1) === TWIN[card]);
  const hop = moveOf(cards[cards.indexOf(card) + 1], COLUMN_PLACES[twin]);
  return twin < 0 ? null : { card, place: FOUNDATION, leadIn: [hop] };
}

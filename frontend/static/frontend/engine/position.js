/** Where every card lies. A position is never changed: a move makes another. */
/** @import {Card} from "./cards.js" */
import { CARDS, RANK, SUIT, cardOf } from "./cards.js";

/**
 * @typedef {{hidden: Card[], cards: Card[]}} Column
 *
 * @typedef {object} Position Piles run from bottom to top.
 * @property {number} draw
 * @property {Card[]} stock
 * @property {Card[]} waste
 * @property {number[]} foundations Heights, in the order of SUITS.
 * @property {Column[]} columns
 * @property {number | null} passes Through the stock; null is unlimited.
 * @property {number} recycles Counted only under a limit, since otherwise they change nothing.
 */

export const COLUMNS = 7;

/** @param {Position} position */
export const recyclesLeft = ({ passes, recycles }) => (passes ? passes - 1 - recycles : null);

/** Under a limit, nobody can turn through the stock just to learn its order. @param {Position} position */
export const stockIsUnseen = ({ passes, stock, recycles }) =>
  Boolean(passes && stock.length && !recycles);

/** @param {Position} position */
export const cardsUp = ({ foundations }) => foundations.reduce((sum, height) => sum + height);

/** @param {Position} position */
export const isWon = (position) => cardsUp(position) === CARDS.length;

/** @param {Position} position */
export const hiddenCount = ({ columns }) =>
  columns.reduce((sum, { hidden }) => sum + hidden.length, 0);

/** Waste and stock in the order of a pass, which drawing never changes. @param {Position} position */
export const talon = ({ waste, stock }) => [...waste, ...stock.toReversed()];

/** @param {Position} position */
export const foundationTops = ({ foundations }) =>
  foundations.flatMap((height, suit) => (height ? [cardOf(height, suit)] : []));

/** Whether the card is on its foundation. @param {Position} position @param {Card} card */
export const isUp = ({ foundations }, card) => RANK[card] <= foundations[SUIT[card]];

/** @param {Position} position @param {Card} card */
export const isNextUp = ({ foundations }, card) => RANK[card] === foundations[SUIT[card]] + 1;

/** The index of the column where the card lies face up, or -1.
 * @param {Position} position @param {Card} card */
export const columnOf = ({ columns }, card) =>
  columns.findIndex(({ cards }) => cards.includes(card));

/** Whether moving the card away uncovers a face-down one.
 * @param {Position} position @param {Card} card */
export const turnsACard = ({ columns }, card) =>
  columns.some(({ hidden, cards }) => hidden.length > 0 && cards[0] === card);

/** @param {Position} position @param {number} index @param {Column} column @returns {Position} */
export const withColumn = (position, index, column) => ({
  ...position,
  columns: position.columns.with(index, column),
});

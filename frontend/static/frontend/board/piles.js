/** A position as the board sees it: named piles, with no name for a face-down card. */
/** @import {Card} from "../engine/cards.js" */
/** @import {Position} from "../engine/position.js" */
import { RANKS, SUITS } from "../engine/cards.js";
import { COLUMN_PLACES } from "../engine/moves.js";

/**
 * @typedef {Record<string, (Card | null)[]>} Piles From bottom to top; null is face down.
 * @typedef {{piles: Piles, draw: number, legal: string[], passes?: number | null, pass?: number}} View What a board shows.
 */

export const FOUNDATIONS = [...SUITS].map((suit) => `f${suit}`);
export const COLUMNS = COLUMN_PLACES;
export const PILES = ["stock", "waste", ...FOUNDATIONS, ...COLUMNS];

/** @param {Card[]} cards */
const faceDown = (cards) => cards.map(() => null);

/** @param {Position | null} position Null gives an empty table. @returns {Piles} */
export function pilesOf(position) {
  /** @type {Piles} */
  const piles = Object.fromEntries(PILES.map((name) => [name, []]));
  if (!position) return piles;
  piles.stock = faceDown(position.stock);
  piles.waste = position.waste;
  position.foundations.forEach((height, suit) => {
    piles[FOUNDATIONS[suit]] = [...RANKS.slice(0, height)].map((rank) => rank + SUITS[suit]);
  });
  position.columns.forEach(({ hidden, cards }, index) => {
    piles[COLUMNS[index]] = [...faceDown(hidden), ...cards];
  });
  return piles;
}

/** @param {Position | null} position @param {string[]} legal @returns {View} */
export const viewOf = (position, legal = []) => ({
  piles: pilesOf(position),
  draw: position?.draw ?? 1,
  legal,
  passes: position?.passes,
  pass: (position?.recycles ?? 0) + 1,
});

/** The same table with no card showing. @param {View} view @returns {View} */
export const concealed = ({ piles, draw }) => ({
  piles: Object.fromEntries(PILES.map((name) => [name, piles[name].map(() => null)])),
  draw,
  legal: [],
});

/** @param {Piles} piles @param {Card} card */
export const pileOf = (piles, card) => PILES.find((name) => piles[name].includes(card));

/** The pile that a move's place means for this card. @param {Card} card @param {string} place */
export const pileAt = (card, place) => (place === "f" ? `f${card[1]}` : place);

/** A pile as a move names it: any foundation is the card's own. @param {string} pile */
export const placeOf = (pile) => (FOUNDATIONS.includes(pile) ? "f" : pile);

/** The card and all that would move with it. @param {Piles} piles @param {Card} card */
export function runFrom(piles, card) {
  const pile = piles[pileOf(piles, card) ?? ""] ?? [];
  return /** @type {Card[]} */ (pile.slice(pile.indexOf(card)));
}

/** @param {string[]} legal @param {Card} card */
export const placesFor = (legal, card) =>
  legal.filter((move) => move.startsWith(`${card}>`)).map((move) => move.slice(3));

/** Piles and moves as plain data. No rules, no DOM, no network. */
/** @import {BoardState, Card, PileName, Piles} from "./types.js" */

export const RANKS = "A23456789TJQK";
export const SUITS = "CDHS";
export const FOUNDATIONS = [...SUITS].map((suit) => `f${suit}`);
export const COLUMNS = [1, 2, 3, 4, 5, 6, 7].map((number) => `t${number}`);
export const PILES = ["stock", "waste", ...FOUNDATIONS, ...COLUMNS];

/** @param {number} count @returns {null[]} */
export const faceDown = (count) => Array(count).fill(null);

/** @param {BoardState | null} board Null gives an empty table. @returns {Piles} */
export function pilesOf(board) {
  /** @type {Piles} */
  const piles = Object.fromEntries(PILES.map((name) => [name, []]));
  if (!board) return piles;
  piles.stock = faceDown(board.stock);
  piles.waste = [...board.waste];
  for (const suit of SUITS) {
    piles[`f${suit}`] = [...RANKS.slice(0, board.foundations[suit])].map((rank) => rank + suit);
  }
  board.tableau.forEach(({ hidden, cards }, index) => {
    piles[COLUMNS[index]] = [...faceDown(hidden), ...cards];
  });
  return piles;
}

/** @param {Piles} piles @param {Card} card */
export const pileOf = (piles, card) => PILES.find((name) => piles[name].includes(card));

/** The pile that a move's place means for this card. @param {Card} card @param {string} place */
export const pileAt = (card, place) => (place === "f" ? `f${card[1]}` : place);

/** A pile as a move names it: any foundation is the card's own. @param {PileName} pile */
export const placeOf = (pile) => (FOUNDATIONS.includes(pile) ? "f" : pile);

/** The card and all that would move with it. @param {Piles} piles @param {Card} card */
export function runFrom(piles, card) {
  const pile = piles[pileOf(piles, card) ?? ""] ?? [];
  return /** @type {Card[]} */ (pile.slice(pile.indexOf(card)));
}

/** @param {string[]} legal @param {Card} card */
export const placesFor = (legal, card) =>
  legal.filter((move) => move.startsWith(`${card}>`)).map((move) => move.slice(3));

/** Drawn cards travel face down until the reply names them. @param {Piles} piles @param {number} draw */
export function turnStock(piles, draw) {
  if (piles.stock.length) piles.waste.push(...piles.stock.splice(-draw));
  else piles.stock = faceDown(piles.waste.splice(0).length);
  return piles.stock.length + piles.waste.length > 0;
}

/** @param {Piles} piles @param {string} card @param {string} target */
export function carry(piles, card, target) {
  const source = pileOf(piles, card);
  if (!source || source === target) return false;
  piles[target].push(...piles[source].splice(piles[source].indexOf(card)));
  return true;
}

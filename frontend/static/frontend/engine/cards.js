/** The 52 cards. A card is its own name, such as "6H". */

/** @typedef {string} Card */

export const RANKS = "A23456789TJQK";
export const SUITS = "CDHS";
export const KING = 13;
export const CARDS = [...SUITS].flatMap((suit) => [...RANKS].map((rank) => rank + suit));

/** @template T @param {(card: Card) => T} of @returns {Record<Card, T>} */
const byCard = (of) => Object.fromEntries(CARDS.map((card) => [card, of(card)]));

export const RANK = byCard((card) => RANKS.indexOf(card[0]) + 1);
export const SUIT = byCard((card) => SUITS.indexOf(card[1]));
export const IS_RED = byCard((card) => "DH".includes(card[1]));

/** The other card of the same rank and color. */
export const TWIN = byCard((card) => card[0] + SUITS[3 - SUIT[card]]);

/** The cards that a card may lie on in a column: none for a king, else two twins. */
export const PARENTS = byCard((card) =>
  CARDS.filter((parent) => RANK[parent] === RANK[card] + 1 && IS_RED[parent] !== IS_RED[card]),
);

/** @param {number} rank @param {number} suit */
export const cardOf = (rank, suit) => RANKS[rank - 1] + SUITS[suit];

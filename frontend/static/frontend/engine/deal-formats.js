/** A deck in a link: a letter for each card. The other posted forms are read on the server. */
import { CARDS } from "./cards.js";

const LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

/** @param {string[]} deck */
export const codeOf = (deck) => deck.map((card) => LETTERS[CARDS.indexOf(card)]).join("");

/** Null unless it has each card once. @param {string} code */
export function deckOf(code) {
  const letters = [...code];
  const isWhole = letters.length === CARDS.length && [...LETTERS].every((l) => code.includes(l));
  return isWhole ? letters.map((letter) => CARDS[LETTERS.indexOf(letter)]) : null;
}

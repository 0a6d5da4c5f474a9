/** From a deal number to a deck, and from a deck to the table. */
/** @import {Card} from "./cards.js" */
/** @import {Position} from "./position.js" */
/** @import {Ruleset} from "./ruleset.js" */
import { CARDS } from "./cards.js";
import { COLUMNS } from "./position.js";
import { rulesetOf } from "./ruleset.js";
import { sha256 } from "./sha256.js";

export const LAST_DEAL = 999_999_999_999;

/** The deck of a deal number. Players share these numbers, so this never changes.
 * @param {number} number @returns {Card[]} */
export const numberedDeck = (number) =>
  CARDS.map((card) => sha256(`${number}:${card}`) + card)
    .sort()
    .map((entry) => entry.slice(-2));

/** @param {Card[]} deck @param {Ruleset} ruleset @returns {Position} */
export function deal(deck, ruleset) {
  const stock = [...deck];
  /** @type {Card[][]} */
  const dealt = Array.from({ length: COLUMNS }, () => []);
  for (let row = 0; row < COLUMNS; row++)
    for (const column of dealt.slice(row)) column.push(...stock.splice(0, 1));
  const columns = dealt.map((cards) => ({ hidden: cards.slice(0, -1), cards: cards.slice(-1) }));
  return {
    ...rulesetOf(ruleset),
    stock: stock.reverse(),
    waste: [],
    foundations: [0, 0, 0, 0],
    columns,
    recycles: 0,
  };
}

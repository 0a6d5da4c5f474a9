/** Positions as the server writes them. */
/** @import {Position} from "./position.js" */
/** @import {Ruleset} from "./ruleset.js" */
import { rulesetOf } from "./ruleset.js";

/** @param {string} text @returns {string[]} */
const pile = (text) => text.match(/../g) ?? [];

/** @param {string} text @param {Ruleset} ruleset @returns {Position} */
export function parsePosition(text, ruleset, recycles = 0) {
  const [stock, waste, heights, ...columns] = text.split("/");
  return {
    ...rulesetOf(ruleset),
    stock: pile(stock),
    waste: pile(waste),
    foundations: heights.split(",").map(Number),
    columns: columns.map((column) => {
      const [hidden, cards] = column.split(":").map(pile);
      return { hidden, cards };
    }),
    recycles,
  };
}

/** @param {Position} position */
export const formatPosition = ({ stock, waste, foundations, columns }) =>
  [
    stock.join(""),
    waste.join(""),
    foundations.join(","),
    ...columns.map(({ hidden, cards }) => `${hidden.join("")}:${cards.join("")}`),
  ].join("/");

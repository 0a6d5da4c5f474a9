/** Positions as the server writes them. */
/** @import {Position} from "./position.js" */

/** @param {string} text @returns {string[]} */
const pile = (text) => text.match(/../g) ?? [];

/** @param {string} text @param {number} draw @param {number | null} passes @returns {Position} */
export function parsePosition(text, draw, passes = null, recycles = 0) {
  const [stock, waste, heights, ...columns] = text.split("/");
  return {
    draw,
    stock: pile(stock),
    waste: pile(waste),
    foundations: heights.split(",").map(Number),
    columns: columns.map((column) => {
      const [hidden, cards] = column.split(":").map(pile);
      return { hidden, cards };
    }),
    passes,
    recycles,
  };
}

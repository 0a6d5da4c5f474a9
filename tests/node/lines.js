import { deal, numberedDeck } from "../../frontend/static/frontend/engine/deal.js";
import { hint } from "../../frontend/static/frontend/engine/hint.js";
import { isWon } from "../../frontend/static/frontend/engine/position.js";
import { play } from "../../frontend/static/frontend/engine/rules.js";

/** The moves with which plain hints win from here, or null. */
export function winFrom(position) {
  const line = [];
  while (!isWon(position)) {
    const { move } = hint(position);
    if (!move) return null;
    line.push(move);
    [position] = play(position, move);
  }
  return line;
}

/** Draw 1 deals that plain hints win. */
export function* easyDeals(number = 1) {
  for (; ; number++) if (winFrom(deal(numberedDeck(number), { draw: 1 }))) yield number;
}

export function seeded(seed) {
  const chance = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  chance.pick = (items) => items[Math.floor(chance() * items.length)];
  return chance;
}

/** Where new deals come from: chance, a number, or the proved ones that this browser holds. */
/** @import {Api} from "./http.js" */
/** @import {Saved} from "./saved.js" */
/** @import {Deal} from "./saved-game.js" */
/** @import {Store} from "./store.js" */
import { SOLVER_DEADLINE_MS } from "./http.js";
import { randomDeal } from "./ids.js";
import { serverNow } from "./saved.js";

/** @typedef {{draw: number, kind: string, deal?: number | null, date?: string | null, deck?: string}} Wanted */

const MODES = [1, 3];
const LOW = 4;

/** In UTC. @param {Saved} saved */
export const today = (saved) => new Date(serverNow(saved)).toISOString().slice(0, 10);

/** Null if only the server can provide it. @param {Saved} saved @param {Wanted} wanted @returns {Deal | null} */
export function dealFor({ reserve }, wanted) {
  const { kind, draw, date, deal = null } = wanted;
  if (deal || kind === "custom") return { ...wanted, deal };
  if (kind === "random") return { kind, draw, deal: randomDeal() };
  const held = (kind === "daily" ? reserve.daily : reserve.winnable).find(
    (each) => each.draw === draw && each.date === (date ?? undefined),
  );
  return held ? { ...held, kind } : null;
}

/** @param {Saved} saved @param {Deal} dealt */
export function spend({ reserve }, { kind, deal }) {
  if (kind !== "winnable" || !deal) return;
  reserve.winnable = reserve.winnable.filter((each) => each.deal !== deal);
  reserve.used.push(deal);
}

/** @param {Saved} saved */
export function isLow(saved) {
  const { winnable, daily } = saved.reserve;
  return MODES.some(
    (mode) =>
      winnable.filter(({ draw }) => draw === mode).length < LOW ||
      !daily.some(({ draw, date }) => draw === mode && date === today(saved)),
  );
}

/** @param {Store} store @param {Api} api @param {Wanted} [need] A deal to wait for. */
export async function refill(store, api, need) {
  const { games, reserve, device } = store.saved;
  // The server must still know a deal as ours when its game arrives.
  const used = reserve.used.filter(
    (deal) => !games.some((game) => game.deal === deal && !game.base),
  );
  const answer = await api.call("POST", "deals/reserve/", { used, need }, SOLVER_DEADLINE_MS);
  store.update((saved) => {
    if (saved.device !== device) return;
    const spent = saved.reserve.used;
    saved.reserve = {
      winnable: answer.winnable.filter(
        (/** @type {{deal: number}} */ { deal }) => !spent.includes(deal),
      ),
      daily: answer.daily,
      used: spent.filter((deal) => !used.includes(deal)),
    };
  });
}

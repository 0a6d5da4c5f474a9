/** Where new deals come from: chance, a number, or the proved ones that this browser holds. */
/** @import {Ruleset} from "../engine/ruleset.js" */
/** @import {Api} from "./http.js" */
/** @import {Saved} from "./saved.js" */
/** @import {Deal} from "./saved-game.js" */
/** @import {Store} from "./store.js" */
import { UNLIMITED, isSameMode, rulesetOf, vegasPasses } from "../engine/ruleset.js";
import { dayAfter, today } from "./days.js";
import { SOLVER_DEADLINE_MS } from "./http.js";
import { randomDeal } from "./ids.js";

/** @typedef {Omit<Deal, "deal"> & {deal?: number | null}} Wanted */

const LOW = 4;
const LEVELS = ["easy", "medium", "hard", "expert"];

/** Null if only the server can provide it. @param {Saved} saved @param {Wanted} wanted @returns {Deal | null} */
export function dealFor({ reserve }, wanted) {
  const { kind, level, date, deal = null } = wanted;
  if (deal || kind === "custom") return { ...wanted, deal };
  if (kind === "random") return { kind, ...rulesetOf(wanted), deal: randomDeal() };
  const held = (kind === "daily" ? reserve.daily : reserve.winnable).find(
    (each) =>
      isSameMode(each, wanted) &&
      each.date === (date ?? undefined) &&
      (each.level ?? null) === (level ?? null),
  );
  return held ? { ...held, kind } : null;
}

/** @param {Saved} saved @param {Deal} dealt */
export function spend({ reserve }, { kind, deal }) {
  if (kind !== "winnable" || !deal) return;
  reserve.winnable = reserve.winnable.filter((each) => each.deal !== deal);
  reserve.used.push(deal);
}

/** The two usual modes, and the limited ones that the player has chosen. @param {Saved} saved @returns {Ruleset[]} */
function modesOf({ options, unsentOptions }) {
  const { passes, scoring } = { ...options, ...unsentOptions };
  /** @param {number} draw */
  const chosen = (draw) => ({ draw, passes: scoring === "vegas" ? vegasPasses(draw) : passes });
  return passes ? [...UNLIMITED, ...UNLIMITED.map(({ draw }) => chosen(draw))] : UNLIMITED;
}

/** @param {Saved} saved */
export function isLow(saved) {
  const { winnable, daily } = saved.reserve;
  /** @param {Ruleset} mode @param {string | null} level */
  const held = (mode, level) =>
    winnable.filter((each) => isSameMode(each, mode) && (each.level ?? null) === level).length;
  return (
    modesOf(saved).some(
      (mode) => held(mode, null) < LOW || LEVELS.some((level) => !held(mode, level)),
    ) ||
    [today(saved), dayAfter(today(saved))].some(
      (day) => daily.filter(({ date }) => date === day).length < UNLIMITED.length,
    )
  );
}

/** @param {Store} store @param {Api} api @param {Wanted} [need] A deal to wait for. */
export async function refill(store, api, need) {
  const { games, reserve, device } = store.saved;
  // The server must still know a deal as ours when its game arrives.
  const used = reserve.used.filter(
    (deal) => !games.some((game) => game.deal === deal && !game.base),
  );
  const modes = modesOf(store.saved).filter(({ passes }) => passes);
  const answer = await api.call(
    "POST",
    "deals/reserve/",
    { used, need, modes, today: today(store.saved) },
    SOLVER_DEADLINE_MS,
  );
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

/** Joining this browser to the player of a link. */
/** @import {Api} from "./http.js" */
/** @import {Saved} from "./saved.js" */
/** @import {SavedGame} from "./saved-game.js" */
/** @import {Store} from "./store.js" */
import { rulesetOf } from "../engine/ruleset.js";
import { Refused, unless } from "./http.js";
import { randomId } from "./ids.js";
import { isAtStake, isUnsent, originOf } from "./saved-game.js";
import { nothingSaved } from "./saved.js";
import { devicesOf } from "./session.js";

/**
 * @typedef {{draw: number, passes?: number | null, moves: number, origin: string, in_challenge: boolean}} GameInPlay
 *
 * @typedef {object} Preview
 * @property {boolean} own The link is this browser's own player's.
 * @property {GameInPlay | null} here This browser's game, if the player has to choose.
 * @property {GameInPlay | null} there
 */

/** @param {SavedGame} game @returns {GameInPlay} */
const inPlay = (game) => ({
  ...rulesetOf(game),
  moves: game.cursor,
  origin: originOf(game),
  in_challenge: Boolean(game.challenge),
});

/** Null for a bad code. Call this with the table in step with the server.
 * @param {Store} store @param {Api} api @param {string} code @returns {Promise<Preview | null>} */
export async function previewJoin(store, api, code) {
  const held = devicesOf(store.saved);
  const link = await unless(400, api.retry("POST", "me/join/preview/", { code, held }));
  if (!link) return null;
  const table = store.saved.games.at(-1);
  // This browser may have played on as that player, further than the server has heard.
  const further = store.saved.setAside
    .flatMap(({ device, games }) => (link.held.includes(device) ? games.slice(-1) : []))
    .findLast((game) => isAtStake(game) && isUnsent(game));
  const isNewest =
    further && (!link.game || [originOf(further), further.replaces?.id].includes(link.game.origin));
  const there = isNewest ? inPlay(further) : link.game;
  const isChoice = !link.own && table && isAtStake(table) && originOf(table) !== there?.origin;
  return { own: link.own, here: isChoice ? inPlay(table) : null, there };
}

/** @param {Store} store @param {Api} api
 * @param {{code: string, merge: boolean, keep_game: boolean}} terms */
export async function join(store, api, terms) {
  // Before the request, whose reply may never come.
  store.update((saved) => (saved.leaving = !terms.merge));
  try {
    await api.retry("POST", "session/", {});
    const { merged } = await api.retry("POST", "me/join/", { ...terms, request_id: randomId() });
    if (merged) store.update(forgetOwnFigures);
  } catch (error) {
    if (error instanceof Refused) store.update((saved) => (saved.leaving = false));
    throw error;
  }
}

/** They are fetched again, for the joined player. @param {Saved} saved */
function forgetOwnFigures(saved) {
  const { results, banks, daily, reserve, practice } = nothingSaved();
  saved.practice = { ...practice, unsentMisses: saved.practice.unsentMisses };
  Object.assign(saved, { results, banks, daily, notice: "joined" });
  saved.reserve.winnable = reserve.winnable;
}

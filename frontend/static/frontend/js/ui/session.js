/** Who the browser is to the server. */
/** @import {Snapshot} from "../engine/types.js" */
import { Api, Refused, SOLVER_DEADLINE_MS, randomId } from "../sync/http.js";
import { inLanguage } from "./i18n.js";

/** Read each time, since another tab's first visit may have replaced it. */
export const csrfToken = () => /(?:^|; )csrftoken=([^;]+)/.exec(document.cookie)?.[1] ?? "";

/** @param {(reachable: boolean) => void} report */
export function cookieApi(report) {
  const api = new Api(() => ({ "X-CSRFToken": csrfToken(), ...inLanguage }), report);
  addEventListener("online", () => api.wake());
  return api;
}

/** Renew the session, and deal if the player has no game yet.
 * @param {Api} api @param {object} deal
 * @returns {Promise<{options: Record<string, any>, game: Snapshot, isNew: boolean}>} */
export async function startSession(api, deal) {
  const session = await api.retry("POST", "session/", {});
  /** @param {object} body */
  const start = (body) =>
    api.retry("POST", "games/", { ...body, request_id: randomId() }, SOLVER_DEADLINE_MS);
  session.isNew = !session.game;
  // If that deal cannot be had, any is better than none.
  session.game ??= await start(deal).catch(() => start({}));
  return session;
}

/** Two tabs on a first visit would otherwise make two players.
 * @template T @param {string} name @param {() => Promise<T>} open @returns {Promise<T>} */
export async function inTurn(name, open) {
  // Locks are refused along with storage.
  const allowed = await navigator.locks?.query().catch(() => null);
  return allowed ? navigator.locks.request(name, open) : open();
}

/** Null for a browser that has no player yet. @param {Promise<any>} answer */
export const orNobody = (answer) =>
  answer.catch((error) =>
    error instanceof Refused && error.status === 401 ? null : Promise.reject(error),
  );

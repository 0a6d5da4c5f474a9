/** Who the browser is to the server, and where it keeps its games. */
/** @import {Opener} from "../sync/session.js" */
import { openBackup } from "../sync/backup.js";
import { Api, unless } from "../sync/http.js";
import { hasUnsentPlay } from "../sync/outbox.js";
import { Sender } from "../sync/sender.js";
import { Store } from "../sync/store.js";
import { csrfToken } from "./cookies.js";
import { inLanguage, pagePath } from "./i18n.js";
import { canReach } from "./offline.js";
import { showConnection } from "./notices.js";

/** pages/look.js and site.js read it too. */
export const SAVED_KEY = "solitaire-saved";
export const SESSION_LOCK = "solitaire-session";
export const OLD_OUTBOX_KEY = "solitaire-unsent";

/** @param {() => Record<string, string>} identity Headers. @param {RequestCredentials} credentials */
export function browserApi(identity, credentials) {
  const api = new Api((path, request) =>
    fetch(path, {
      ...request,
      credentials,
      headers: { ...request.headers, ...inLanguage, ...identity() },
    }),
  );
  api.report = showConnection;
  addEventListener("online", () => api.wake());
  return api;
}

export const cookieApi = () => browserApi(() => ({ "X-CSRFToken": csrfToken() }), "same-origin");

/** @param {Api} api @returns {Opener} */
export const cookieOpener = (api) => (device) =>
  inTurn(SESSION_LOCK, async () => {
    const open = () => api.call("POST", "session/", { device });
    const session = await unless(403, open());
    if (session) return session;
    // A page from the cache has brought no CSRF cookie with it.
    await canReach(pagePath());
    return open();
  });

/** Two tabs on a first visit would otherwise make two players.
 * @template T @param {string} name @param {() => Promise<T>} open @returns {Promise<T>} */
export async function inTurn(name, open) {
  // Locks are refused along with storage.
  const allowed = await navigator.locks?.query().catch(() => null);
  return allowed ? navigator.locks.request(name, open) : open();
}

export async function openStore(key = SAVED_KEY) {
  const store = new Store(key, () => localStorage, await openBackup(key, () => indexedDB));
  for (const type of ["storage", "pageshow"]) addEventListener(type, () => store.refresh());
  return store.open();
}

/** For a page that reads results: games played offline should be among them.
 * @param {Store} store @param {Api} api */
export async function sendUnsentPlay(store, api) {
  const { games, drills } = store.saved;
  if (hasUnsentPlay(store.saved) || games.length > 1 || drills.unsent.length)
    await new Sender(store, api, cookieOpener(api), {}).flush();
}

/** Null for a browser that has no player yet. @param {Promise<any>} answer */
export const orNobody = (answer) => unless(401, answer);

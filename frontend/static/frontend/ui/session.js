/** Who the browser is to the server, and where it keeps its games. */
/** @import {Opener} from "../sync/session.js" */
import { openBackup } from "../sync/backup.js";
import { deviceZone } from "../sync/days.js";
import { hasUnsentDrills } from "../sync/drills.js";
import { Api, Refused, unless } from "../sync/http.js";
import { hasUnsentPlay } from "../sync/outbox.js";
import { Sender } from "../sync/sender.js";
import { Store } from "../sync/store.js";
import { csrfToken } from "./cookies.js";
import { inLanguage, pagePath } from "./i18n.js";
import { canReach } from "./offline.js";
import { showConnection } from "./notices.js";
import { askForLastingStorage, tellWhatHappened } from "./saving.js";

/** site/look.js and site/header.js read it too. */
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
export const cookieOpener = (api) => (body) =>
  inTurn(SESSION_LOCK, async () => {
    const open = () => api.call("POST", "session/", { ...body, tz: deviceZone() });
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

/** @type {Sender | undefined} */
let sender;
/** @type {(() => void)[]} */
const waiting = [];

/** The one sender of a page that has no table. @param {Store} store @param {Api} api */
export function senderFor(store, api) {
  if (sender) return sender;
  const made = new Sender(store, api, cookieOpener(api), {
    changed() {
      askForLastingStorage(made);
      const canTell = document.querySelector('[data-notice="message"]');
      if (store.saved.notice === "refused" && canTell) tellWhatHappened(store);
      for (const wake of waiting.splice(0)) wake();
    },
  });
  addEventListener("online", () => hasPlayer(store) && made.flush());
  return (sender = made);
}

/** A mere reader stays one. @param {Store} store */
const hasPlayer = ({ saved }) =>
  Boolean(saved.device || hasUnsentPlay(saved) || hasUnsentDrills(saved));

/** One try at sending what this browser holds. Later ones follow by themselves.
 * @param {Store} store @param {Api} api */
export async function sendUnsentPlay(store, api) {
  if (hasPlayer(store)) await senderFor(store, api).flush();
}

/** For a page that reads results, which must have the games that were played offline.
 * @param {Store} store @param {Api} api */
export async function untilSent(store, api) {
  await sendUnsentPlay(store, api);
  for (;;) {
    const trouble = sender?.trouble;
    const willPass = Boolean(trouble) && !(trouble instanceof Refused && !trouble.passing);
    showConnection(!willPass);
    if (!willPass && (trouble || !sender?.isBusy)) return;
    await new Promise((resolve) => waiting.push(() => resolve(null)));
  }
}

/** Null for a browser that has no player yet. @param {Promise<any>} answer */
export const orNobody = (answer) => unless(401, answer);

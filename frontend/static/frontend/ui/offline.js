/** Has the service worker keep pages for when there is no network. */

const PATIENCE_MS = 4000;
const RETRY_MS = 60000;

/** Plain HTTP has no service worker, and blocked storage refuses it. */
const registration = async () => navigator.serviceWorker?.getRegistration().catch(() => undefined);

/** The page's `data-offline` is "table" once the table is kept, and "all" once the rest is. */
export function workOffline() {
  const { serviceWorker } = navigator;
  const page = document.documentElement;
  const visit = { visited: location.pathname, home: page.dataset.home };
  serviceWorker?.addEventListener("message", ({ data }) => (page.dataset.offline = data.kept));
  serviceWorker?.startMessages();
  void serviceWorker?.ready.then(
    ({ active }) => active?.postMessage(visit),
    () => {},
  );
  const register = async () => {
    if (!serviceWorker || page.dataset.offline === "all") return clearInterval(retrying);
    const found = await serviceWorker?.register("/service-worker.js").catch(() => null);
    if (page.dataset.offline) found?.active?.postMessage(visit);
  };
  // An install may fail, as when the network goes or a proxy answers for the server.
  addEventListener("online", register);
  const retrying = setInterval(register, RETRY_MS);
  void register();
}

/** A new release is fetched now, and takes over at the next load. */
export async function lookForRelease() {
  await (await registration())?.update().catch(() => {});
}

/** Kept pages hold a player's look and the offer of a language, which can go out of date. */
export async function renewPages() {
  (await registration())?.active?.postMessage({ renew: true });
}

/** So that the next visit to these asks the server. @param {string[]} paths */
export async function forgetPages(paths) {
  if (!(await registration())) return;
  for (const name of await caches.keys()) {
    const cache = await caches.open(name);
    await cache.put("/forgotten-at", new Response(String(Date.now()))); // for those still on their way
    for (const path of paths) await cache.delete(path, { ignoreVary: true });
  }
}

/** @param {string} path */
export const isKept = async (path) =>
  Boolean((await registration()) && (await caches.match(path, { ignoreVary: true })));

/** Whether the server answers. The cookies of its reply are then set. @param {string} path */
export const canReach = (path, method = "HEAD") =>
  fetch(path, { method, signal: AbortSignal.timeout(PATIENCE_MS) }).then(
    ({ ok }) => ok,
    () => false,
  );

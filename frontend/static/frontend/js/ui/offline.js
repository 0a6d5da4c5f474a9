/** Has the service worker keep pages for when there is no network. */

/** Once the page is at rest, so that it takes nothing from the first moves. */
const DELAY_MS = 1500;
const PATIENCE_MS = 4000;

/** Plain HTTP has no service worker, and blocked storage refuses it. */
const registration = async () => navigator.serviceWorker?.getRegistration().catch(() => undefined);

export function workOffline() {
  setTimeout(async () => {
    if (!(await navigator.serviceWorker?.register("/service-worker.js").catch(() => null))) return;
    (await navigator.serviceWorker.ready).active?.postMessage({
      visited: location.pathname,
      home: document.documentElement.dataset.home,
    });
  }, DELAY_MS);
}

/** A new release is fetched now, and takes over at the next load. */
export async function lookForRelease() {
  await (await registration())?.update().catch(() => {});
}

/** Kept pages hold a player's look and the offer of a language, which can go out of date. */
export async function renewPages() {
  (await registration())?.active?.postMessage({ renew: true });
}

/** So that the next visit to these asks the server, if there is one to ask. @param {string[]} paths */
export async function forgetPages(paths) {
  if (!(await registration()) || !(await canReach(paths[0]))) return;
  for (const name of await caches.keys()) {
    const cache = await caches.open(name);
    for (const path of paths) await cache.delete(path, { ignoreVary: true });
  }
}

/** Whether the server answers for this page. It also renews the page's cookies. @param {string} path */
export const canReach = (path) =>
  fetch(path, { method: "HEAD", signal: AbortSignal.timeout(PATIENCE_MS) }).then(
    ({ ok }) => ok,
    () => false,
  );

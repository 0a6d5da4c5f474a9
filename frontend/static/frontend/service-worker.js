/** Keeps one release's files, and the pages that work with no network. The server puts RELEASE
 * before this. Files are named by their content, so a page can only ever get its own release's. */
/* global RELEASE */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const CACHE = `solitaire-${RELEASE.id}`;
const PAGES = ["", "learn/", "learn/drills/", "daily/", "offline/"];

/** The table's address in this page's language. @param {string} path */
const homeOf = (path) => RELEASE.homes.find((home) => path.startsWith(home)) ?? "/";

/** @param {string} path */
const isFile = (path) => path.startsWith("/static/");

/** @param {string} path */
const keptPage = (path) => caches.match(path, { cacheName: CACHE, ignoreVary: true });

async function keptPaths() {
  const all = await Promise.all(
    (await caches.keys()).map(async (name) => (await caches.open(name)).keys()),
  );
  const paths = all.flat().map(({ url }) => new URL(url).pathname);
  return [...new Set(paths.filter((path) => PAGES.includes(path.slice(homeOf(path).length))))];
}

/** @param {string} path */
async function keep(path) {
  const response = await fetch(path, { cache: "no-store" });
  if (!response.ok || response.headers.get("X-Release") !== RELEASE.id)
    throw new Error(`${path} is not this release's`);
  await (await caches.open(CACHE)).put(path, response);
}

async function install() {
  await (await caches.open(CACHE)).addAll(RELEASE.files);
  if (RELEASE.id) await Promise.all((await keptPaths()).map(keep));
  await worker.skipWaiting();
}

/** The release before stays, for pages of it that are still open. */
async function activate() {
  const older = (await caches.keys()).filter(
    (name) => name.startsWith("solitaire-") && name !== CACHE,
  );
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** Fetch the page that was visited afresh, and any other of its language that is missing.
 * @param {string} visited @param {string} home */
async function keepAround(visited, home) {
  for (const path of ["/", ...PAGES.map((page) => home + page)])
    if (path === visited || !(await keptPage(path))) await keep(path);
}

/** @param {Request} request */
async function pageFor(request) {
  const { pathname, search } = new URL(request.url);
  const home = homeOf(pathname);
  const isPlainDeal =
    /^deal\/([1-9]\d{0,11}|(?:([a-zA-Z])(?![a-zA-Z]*\2)){52})\/(\?draw=[13](&passes=[13])?)?$/.test(
      pathname.slice(home.length) + search,
    );
  const kept = await keptPage(isPlainDeal ? home : pathname);
  // Only the server knows what is wrong with an unusual link to a daily deal.
  const today = new Date().toISOString().slice(0, 10);
  const isUnusual =
    search.includes("daily=") && !new RegExp(`^.daily=${today}&draw=[13]$`).test(search);
  if (kept && !isUnusual) return kept;
  return fetch(request).catch(async (error) => {
    return kept ?? (await keptPage(`${home}offline/`)) ?? Promise.reject(error);
  });
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));

// In development there is no release, and nothing is kept.
if (RELEASE.id) {
  worker.addEventListener("message", (event) => {
    const { visited, home } = event.data;
    const kept = visited
      ? keepAround(visited, home)
      : keptPaths().then((paths) => Promise.all(paths.map(keep)));
    event.waitUntil(kept.catch(() => worker.registration.update()).catch(() => {}));
  });

  worker.addEventListener("fetch", (event) => {
    const { request } = event;
    const { origin, pathname } = new URL(request.url);
    if (request.method !== "GET" || origin !== location.origin) return;
    if (isFile(pathname))
      event.respondWith(
        caches.match(request, { ignoreVary: true }).then((kept) => kept ?? fetch(request)),
      );
    else if (request.destination === "document" && !pathname.startsWith("/api/"))
      event.respondWith(pageFor(request));
  });
}

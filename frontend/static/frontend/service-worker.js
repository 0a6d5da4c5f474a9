/** Keeps one release's files, and the pages that work with no network. The server puts RELEASE
 * before this. Files are named by their content, so a page can only ever get its own release's. */
/* global RELEASE */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const CACHE = `solitaire-${RELEASE.id}`;
/** The other pages wait, so that they take nothing from the first moves. */
const REST_AFTER_MS = 1500;
/** A date this near may be today's somewhere. */
const NEAR_MS = 2 * 86400000;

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
  return [
    ...new Set(paths.filter((path) => RELEASE.pages.includes(path.slice(homeOf(path).length)))),
  ];
}

/** @param {string} path @returns {Promise<void>} */
async function keep(path) {
  const mark = await forgottenAt();
  const response = await fetch(path, { cache: "no-store" });
  if (!response.ok || response.headers.get("X-Release") !== RELEASE.id)
    throw new Error(`${path} is not this release's`);
  const html = await response.clone().text();
  const isNeeded = (/** @type {string} */ file) =>
    html.includes(file) || !isCode(file) || RELEASE.tableScripts.includes(file);
  await keepFiles(RELEASE.files.filter(isNeeded));
  const cache = await caches.open(CACHE);
  await cache.put(path, response);
  if (mark === (await forgottenAt())) return;
  // A language was chosen while the page was on its way.
  await cache.delete(path, { ignoreVary: true });
  await keep(path);
}

/** ui/offline.js leaves this mark before it deletes pages that have gone out of date. */
const forgottenAt = async () => (await keptPage("/forgotten-at"))?.text();

/** A proxy may answer anything with a page of its own, which the browser may have kept too.
 * @param {string[]} paths */
async function keepFiles(paths) {
  const cache = await caches.open(CACHE);
  const keepFile = async (/** @type {string} */ path) => {
    if (await cache.match(path, { ignoreVary: true })) return;
    let response = await fetch(path);
    if (!isOfItsType(path, response)) response = await fetch(path, { cache: "reload" });
    if (!isOfItsType(path, response)) throw new Error(`${path} is not our file`);
    await cache.put(path, response);
  };
  await Promise.all(paths.map(keepFile));
}

/** @param {string} path */
const isCode = (path) => /\.(js|css)$/.test(path);

/** @param {string} path @param {Response} response */
function isOfItsType(path, { ok, headers }) {
  const type = path.endsWith(".js") ? "javascript" : path.endsWith(".css") ? "css" : "image";
  return ok && Boolean(headers.get("Content-Type")?.includes(type));
}

/** A first install keeps only the table, so as to be of use soon. A later one keeps all that the
 * release before it did. */
async function install() {
  if (RELEASE.id) {
    const open = await worker.clients.matchAll({ includeUncontrolled: true });
    const homes = open.map(({ url }) => homeOf(new URL(url).pathname));
    await Promise.all([...new Set([...homes, ...(await keptPaths())])].map(keep));
  }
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
 * @param {string} visited @param {string} home @param {(kept: string) => void} tell */
async function keepAround(visited, home, tell) {
  if (!(await keptPage(home))) await keep(home);
  tell("table");
  await new Promise((resolve) => setTimeout(resolve, REST_AFTER_MS));
  const paths = ["/", ...RELEASE.pages.map((page) => home + page)];
  for (const path of paths) if (!(await keptPage(path))) await keep(path);
  await keepFiles(RELEASE.files);
  tell("all");
  if (paths.includes(visited)) await keep(visited);
}

/** Another app may have taken the address, or a release that has no worker to replace this one.
 * An error says nothing, since a proxy answers so while the server is down. Games are not in the cache. */
async function leaveIfReplaced() {
  const answer = await fetch("/", { method: "HEAD", cache: "no-store", redirect: "manual" });
  const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  const isUp = answer.ok || answer.type === "opaqueredirect" || (isLocal && answer.status < 500);
  if (!isUp || answer.headers.has("X-Release")) return;
  await worker.registration.unregister();
  const own = (await caches.keys()).filter((name) => name.startsWith("solitaire-"));
  await Promise.all(own.map((name) => caches.delete(name)));
}

/** From any release's cache. Earlier ones did not check what they kept. @param {Request} request */
async function fileFor(request) {
  const { pathname } = new URL(request.url);
  for (const cacheName of [CACHE, undefined]) {
    const kept = await caches.match(request, { cacheName, ignoreVary: true });
    if (kept && isOfItsType(pathname, kept)) return kept;
  }
  return fetch(request);
}

/** A theme's drills are kept from their first use. @param {Request} request */
async function drillsFor(request) {
  const kept = await keptPage(request.url);
  if (kept) return kept;
  const response = await fetch(request);
  if (response.ok && response.headers.get("X-Release") === RELEASE.id)
    await (await caches.open(CACHE)).put(request.url, response.clone());
  return response;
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
  const day = /^\?daily=(\d{4}-\d\d-\d\d)&draw=[13]$/.exec(search)?.[1] ?? "";
  const isUnusual =
    search.includes("daily=") && !(Math.abs(Date.parse(day) - Date.now()) < NEAR_MS);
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
    const tell = (/** @type {string} */ kept) => event.source?.postMessage({ kept });
    const done = visited
      ? keepAround(visited, home, tell)
      : keptPaths().then((paths) => Promise.all(paths.map(keep)));
    event.waitUntil(done.catch(() => worker.registration.update()).catch(() => {}));
  });

  worker.addEventListener("fetch", (event) => {
    const { request } = event;
    const { origin, pathname } = new URL(request.url);
    if (request.method !== "GET" || origin !== location.origin) return;
    if (isFile(pathname)) event.respondWith(fileFor(request));
    else if (/\/learn\/drills\/.+\.json$/.test(pathname)) event.respondWith(drillsFor(request));
    else if (request.destination === "document" && !pathname.startsWith("/api/")) {
      event.respondWith(pageFor(request));
      event.waitUntil(leaveIfReplaced().catch(() => {}));
    }
  });
}

/** Where the player was on the statistics page, for when they come back to it. */

/** @typedef {{mode?: string, filters?: Record<string, string>, rows?: number, top?: number}} Place */

/** As the page was left. @type {Place} */
export const place = history.state ?? {};

/** @param {Place} change */
export const notePlace = (change) => history.replaceState({ ...history.state, ...change }, "");

// The browser would scroll before the page has its height.
history.scrollRestoration = "manual";
for (const type of ["click", "pagehide"])
  addEventListener(type, () => notePlace({ top: scrollY }), true);

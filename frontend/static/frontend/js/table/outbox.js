/** Keeps moves that have not reached the server when the tab closes, for the next visit. */
/** @import {LiveGame} from "../sync/live-game.js" */
import { withStorage } from "../sync/storage.js";

/** @param {LiveGame} live @param {string} key */
export function keepUnsent(live, key) {
  withStorage(() => {
    const unsent = JSON.parse(localStorage.getItem(key) ?? "null");
    localStorage.removeItem(key);
    if (unsent) void live.restore(unsent);
  });
  document.addEventListener("visibilitychange", () => {
    if (document.visibilityState !== "hidden" || !live.pending.length) return;
    withStorage(() => localStorage.setItem(key, JSON.stringify(live.unsent)));
    void live.settled().then(() => withStorage(() => localStorage.removeItem(key)));
  });
}

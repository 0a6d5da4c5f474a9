/** The time that a game has been in sight and unpaused, on the page's monotonic clock. */
/** @import {SavedGame} from "./saved-game.js" */

/** A page looks at its clock several times a second, so a longer gap means that the device slept. */
const LONGEST_GAP_MS = 15000;

export class Clock {
  #key = "";
  #elapsed = 0;
  #readAt = 0;
  #running = false;

  /** Each tab goes on from the highest time so far, so two never add up.
   * @param {SavedGame} game @param {boolean} visible From now on. */
  read(game, visible) {
    const now = performance.now();
    const gap = this.#running ? Math.min(now - this.#readAt, LONGEST_GAP_MS) : 0;
    const goesOn = game.key === this.#key && game.status === "playing";
    this.#elapsed = Math.max(game.elapsed, goesOn ? this.#elapsed + gap : 0);
    this.#running = visible && game.status === "playing" && game.startedAt !== null;
    [this.#key, this.#readAt] = [game.key, now];
    return Math.floor(this.#elapsed);
  }
}

/** The server's reading of the game's clock, carried forward on the page's monotonic one. */
/** @import {Snapshot} from "../engine/types.js" */

/** The server credits no more than this for a silence, so neither do we. */
const LONGEST_GAP_MS = 15000;

export class Clock {
  #elapsed = 0;
  #readAt = 0;
  #running = false;
  #game = "";

  /** @param {Snapshot} game */
  set({ id, clock }) {
    // A reading is a little old when it arrives. That must not make the seconds step back.
    const behind = this.read() - clock.elapsed_ms;
    const keep = id === this.#game && clock.running && behind > 0 && behind < 1000;
    this.#elapsed = clock.elapsed_ms + (keep ? behind : 0);
    this.#readAt = performance.now();
    this.#running = clock.running;
    this.#game = id;
  }

  read() {
    return (
      this.#elapsed +
      (this.#running ? Math.min(performance.now() - this.#readAt, LONGEST_GAP_MS) : 0)
    );
  }
}

/** When a tab's next request is due: the server's pace, the heartbeat, and the wait after a failure. */
import { backoffMs } from "./http.js";

const HEARTBEAT_MS = 10000;

export class Pacing {
  /** Requests in a row that got no use out of the server. */
  failures = 0;
  /** Refusals since it last took a report. */
  refusals = 0;
  /** Whether another of the player's devices is open, and so waits for each move. */
  hasCompany = false;
  #sentAt = -Infinity;
  #retryAt = 0;
  #paceMs = 0;
  #waitMs = 0;

  /** How long moves may still be gathered. */
  get untilPaceMs() {
    return this.hasCompany ? 0 : this.#sentAt + this.#waitMs - performance.now();
  }

  get untilHeartbeatMs() {
    return Math.max(this.#sentAt + HEARTBEAT_MS - performance.now(), this.untilPaceMs, 0);
  }

  get isBackingOff() {
    return performance.now() < this.#retryAt;
  }

  noteRequest() {
    this.#sentAt = performance.now();
  }

  /** The server has taken a report, and asks for this pace. @param {number} paceMs */
  noteReply(paceMs) {
    // Pages that hear of a longer pace together must not all come back together.
    const spread = Math.max(paceMs - this.#paceMs, 0) * Math.random();
    [this.#paceMs, this.#waitMs, this.refusals] = [paceMs, paceMs - spread, 0];
  }

  /** Gives how long that is. @param {number} askedMs What the server has asked for, if anything. */
  backOff(askedMs) {
    const wait = Math.max(askedMs, backoffMs(this.failures + this.refusals));
    this.#retryAt = performance.now() + wait;
    return wait;
  }

  stopBackingOff() {
    this.#retryAt = 0;
  }
}

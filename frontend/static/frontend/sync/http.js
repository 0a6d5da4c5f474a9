/** Calls to the API. */
/** @import {Counts} from "./saved-game.js" */

/**
 * @typedef {object} Snapshot The parts that pages read. docs/api.md has them all.
 * @property {string} id
 * @property {number} seq
 * @property {number} version
 * @property {number} draw
 * @property {number | null} passes
 * @property {string | null} level
 * @property {string} kind
 * @property {number | null} deal
 * @property {string | null} date
 * @property {boolean} first_try
 * @property {string | null} challenge
 * @property {{timed_from: string, elapsed_ms: number | null} | null} race
 * @property {"playing" | "paused" | "won" | "abandoned"} status
 * @property {number} moves
 * @property {boolean} assisted
 * @property {{elapsed_ms: number}} clock
 *
 * @typedef {RecordFields & Counts} GameRecord
 *
 * @typedef {object} RecordFields
 * @property {Snapshot} game
 * @property {string} origin
 * @property {string} deck
 * @property {string | null} tz
 * @property {string[]} line
 * @property {number} elapsed_ms
 * @property {string} device
 * @property {string} dealt_at
 * @property {string | null} started_at
 * @property {string | null} ended_at
 */

const DEADLINE_MS = 8000;
/** The solver may still be warming up. */
export const SOLVER_DEADLINE_MS = 130000;
const KEEPALIVE_CHARACTERS = 30000;
const LONGEST_WAIT_MS = 4000;

/** Our server answered, and the answer was no. */
export class Refused extends Error {
  /** @param {Response} response
   * @param {{code: string, message: string, part?: string, game?: Snapshot}} error */
  constructor({ status, headers }, error) {
    super(error.message);
    this.status = status;
    this.code = error.code;
    this.game = error.game;
    this.retryMs = Number(headers.get("Retry-After")) * 1000;
    /** Whether to wait it out. The game can go on without the solver, and space may be long in coming. */
    this.passing =
      (status >= 500 || status === 408) && !["solver", "storage"].includes(error.part ?? "");
  }
}

/** No answer came, or it was a proxy's page instead of ours. */
export class Unreachable extends Error {}

/** Null in place of a refusal with this status.
 * @template T @param {number} status @param {Promise<T>} answer @returns {Promise<T | null>} */
export const unless = (status, answer) =>
  answer.catch((error) =>
    error instanceof Refused && error.status === status ? null : Promise.reject(error),
  );

/** Null if the call fails in any way that is not a fault of the page's own.
 * @template T @param {Promise<T>} answer @returns {Promise<T | null>} */
export const ifAnswered = (answer) =>
  answer.catch((error) =>
    error instanceof Refused || error instanceof Unreachable ? null : Promise.reject(error),
  );

/** @param {number} failures How many in a row. */
export const backoffMs = (failures) => Math.min(50 * 2 ** failures, LONGEST_WAIT_MS);

export class Api {
  /** @type {Set<() => void>} */
  #sleepers = new Set();
  /** Told whether `retry` is getting through. @type {(reachable: boolean) => void} */
  report = () => {};

  /** @param {(path: string, request: RequestInit) => Promise<Response>} send Adds who is calling. */
  constructor(send) {
    this.send = send;
  }

  /** One try. @param {string} method @param {string} path @param {object} [body] @returns {Promise<any>} */
  async call(method, path, body, deadline = DEADLINE_MS) {
    const text = body && JSON.stringify(body);
    let response, answer;
    try {
      response = await this.send(`/api/v1/${path}`, {
        method,
        headers: { "Content-Type": "application/json" },
        body: text,
        signal: AbortSignal.timeout(deadline),
        // A last move still arrives when the tab closes. Browsers allow that only for 64 KB.
        keepalive: method !== "GET" && (text?.length ?? 0) < KEEPALIVE_CHARACTERS,
      });
      answer = response.status === 204 ? null : await response.json();
    } catch (cause) {
      throw new Unreachable(path, { cause });
    }
    if (response.ok) return answer;
    throw answer?.error?.code ? new Refused(response, answer.error) : new Unreachable(path);
  }

  /** Try until the server answers. The request must be safe to repeat.
   * @param {string} method @param {string} path @param {object} [body] @returns {Promise<any>} */
  async retry(method, path, body, deadline = DEADLINE_MS) {
    for (let failures = 1; ; failures++) {
      try {
        const answer = await this.call(method, path, body, deadline);
        this.report(true);
        return answer;
      } catch (error) {
        if (error instanceof Refused && !error.passing) {
          this.report(true);
          throw error;
        }
        if (failures > 1) this.report(false); // a single lost reply is not worth a notice
        await this.#sleep(backoffMs(failures));
      }
    }
  }

  /** The network is back: retry now. */
  wake() {
    this.#sleepers.forEach((wake) => wake());
  }

  /** @param {number} ms @returns {Promise<void>} */
  #sleep(ms) {
    return new Promise((resolve) => {
      const wake = () => {
        this.#sleepers.delete(wake);
        resolve();
      };
      this.#sleepers.add(wake);
      setTimeout(wake, ms);
    });
  }
}

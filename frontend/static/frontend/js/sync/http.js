/** Calls to the API. */
/** @import {Snapshot} from "../engine/types.js" */

const DEADLINE_MS = 8000;
/** The solver may still be warming up. */
export const SOLVER_DEADLINE_MS = 130000;
const LONGEST_WAIT_MS = 4000;

/** The server answered, and the answer was no. */
export class Refused extends Error {
  /** @param {number} status @param {{code: string, message: string, index?: number, part?: string, game?: Snapshot}} error */
  constructor(status, error) {
    super(error.message);
    this.status = status;
    this.code = error.code;
    this.index = error.index ?? 0;
    this.game = error.game;
    /** Whether to wait it out. The game can go on without the solver. */
    this.passing = (status >= 500 || status === 408) && error.part !== "solver";
  }
}

export const randomId = () =>
  Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join("-");

export class Api {
  /** @type {Set<() => void>} */
  #sleepers = new Set();

  /** @param {() => Record<string, string>} credentials The headers that say who is calling.
   * @param {(reachable: boolean) => void} report @param {RequestCredentials} cookies */
  constructor(credentials, report, cookies = "same-origin") {
    this.cookies = cookies;
    this.credentials = credentials;
    this.report = report;
  }

  /** One try. @param {string} method @param {string} path @param {object} [body] @returns {Promise<any>} */
  async call(method, path, body, deadline = DEADLINE_MS) {
    const response = await fetch(`/api/v1/${path}`, {
      method,
      headers: {
        "Content-Type": "application/json",

        ...this.credentials(),
      },
      credentials: this.cookies,
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(deadline),
      keepalive: method !== "GET", // a last move still arrives when the tab closes
    });
    const answer = response.status === 204 ? null : await response.json();
    if (!response.ok) throw new Refused(response.status, answer.error);
    this.report(true);
    return answer;
  }

  /** Try until the server answers. The request must be safe to repeat.
   * @param {string} method @param {string} path @param {object} [body] @returns {Promise<any>} */
  async retry(method, path, body, deadline = DEADLINE_MS) {
    for (let failures = 0; ; failures++) {
      try {
        return await this.call(method, path, body, deadline);
      } catch (error) {
        if (error instanceof Refused && !error.passing) {
          this.report(true);
          throw error;
        }
        if (failures) this.report(false); // a single lost reply is not worth a notice
        await this.#sleep(Math.min(100 * 2 ** failures, LONGEST_WAIT_MS));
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

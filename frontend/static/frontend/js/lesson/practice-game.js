/** The practice's history, which lives only in this page. The server replays it each time. */
/** @import {BoardState, Input} from "../engine/types.js" */
/** @import {Api} from "../sync/http.js" */
import { Refused } from "../sync/http.js";
import { preview } from "../sync/preview.js";

/**
 * @typedef {object} PracticeTable
 * @property {string[]} line
 * @property {number} draw
 * @property {BoardState} board
 * @property {string[]} legal
 * @property {Record<string, string>} best
 * @property {Record<string, boolean>} goals
 * @property {{move: string | null, message: string} | null} explanation
 *
 * @typedef {object} Listener
 * @property {() => void} changed
 * @property {(refusal: Refused, input?: Input) => void} refused
 */

export class PracticeGame {
  /** A reset starts another attempt, and keeps this one for Undo. */
  attempts = [{ line: /** @type {string[]} */ ([]), assisted: false }];
  /** @type {(Input | null)[]} */
  pending = [];
  #turn = Promise.resolve();

  /** @param {Api} api @param {PracticeTable} table @param {Listener} listener */
  constructor(api, table, listener) {
    this.api = api;
    this.table = table;
    this.listener = listener;
  }

  get attempt() {
    return this.attempts[this.attempts.length - 1];
  }

  get canUndo() {
    return this.attempt.line.length > 0 || this.attempts.length > 1;
  }

  get view() {
    const unknown = this.pending.indexOf(null);
    const known = /** @type {Input[]} */ (this.pending.slice(0, unknown < 0 ? Infinity : unknown));
    return preview({ ...this.table, moves: this.table.line.length }, known, new Map());
  }

  /** @param {Input} input */
  play(input) {
    this.#inTurn(input, async () => {
      const { card, places = [] } = input;
      const place =
        places.find((each) => this.table.legal.includes(`${card}>${each}`)) ?? places[0];
      await this.#replay([...this.attempt.line, card ? `${card}>${place}` : "stock"]);
    });
  }

  undo() {
    this.#inTurn(null, async () => {
      if (this.attempt.line.length) return this.#replay(this.attempt.line.slice(0, -1));
      if (this.attempts.length > 1) this.attempts.pop();
      await this.#replay(this.attempt.line);
    });
  }

  reset() {
    this.#inTurn(null, async () => {
      this.attempts.push({ line: [], assisted: false });
      await this.#replay([]);
    });
  }

  explain() {
    this.#inTurn(null, async () => {
      await this.#replay(this.attempt.line, true);
      this.attempt.assisted = true;
    });
  }

  /** @param {string[]} moves */
  async #replay(moves, explain = false) {
    this.table = await this.api.retry("POST", "practice/", { moves, explain });
    this.attempt.line = this.table.line;
  }

  /** @param {Input | null} input What to show meanwhile. @param {() => Promise<void>} act */
  #inTurn(input, act) {
    this.pending.push(input);
    this.listener.changed();
    this.#turn = this.#turn.then(async () => {
      const refusal = await act().catch((error) =>
        error instanceof Refused ? error : Promise.reject(error),
      );
      this.pending.shift();
      this.listener.changed();
      if (refusal) this.listener.refused(refusal, input ?? undefined);
    });
  }
}

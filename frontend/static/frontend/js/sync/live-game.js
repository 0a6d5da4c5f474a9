/** The player's current game: the server's last word on it, and the inputs still to be answered. */
/** @import {BoardState, Card, Input, Snapshot} from "../engine/types.js" */
/** @import {Api} from "./http.js" */
import { Clock } from "./clock.js";
import { Refused, SOLVER_DEADLINE_MS, randomId } from "./http.js";
import { preview } from "./preview.js";

/** How long a tap waits for a second one, where that would change its place. */
const SECOND_TAP_MS = 250;
const LONGEST_BATCH = 200;

/**
 * @typedef {object} Listener
 * @property {() => void} changed
 * @property {(refusal: Refused, input: Input) => void} refused
 */

export class LiveGame {
  clock = new Clock();
  /** Whether the latest change was this tab's doing. */
  changedHere = false;
  /** @type {Input[]} */
  #queue = [];
  /** @type {{id: string, inputs: Input[]} | null} */
  #sent = null;
  /** @type {Map<number, BoardState>} */
  #trail = new Map();
  /** @type {(() => void)[]} */
  #waiting = [];
  #timer = 0;
  #latest;

  /** @param {Api} api @param {Snapshot} game @param {Listener} listener */
  constructor(api, game, listener) {
    this.api = api;
    this.listener = listener;
    /** What pending inputs are drawn on top of. It stands still while a request is out. */
    this.game = this.#latest = game;
    this.clock.set(game);
    this.#adopt(false);
  }

  /** @returns {Input[]} */
  get pending() {
    return [...(this.#sent?.inputs ?? []), ...this.#queue];
  }

  get view() {
    return preview(this.game, this.pending, this.#trail);
  }

  /** What `restore` needs to pick up from here. */
  get unsent() {
    const { id, version } = this.game;
    return { id, version, sent: this.#sent, queued: this.#queue };
  }

  /** Go on with an earlier visit's inputs. Versions keep any of them from playing twice.
   * @param {LiveGame["unsent"]} unsent */
  async restore({ id, version, sent, queued }) {
    if (id !== this.game.id || this.game.version > version + 1) return;
    let inputs = [...(sent?.inputs ?? []), ...queued];
    if (this.game.version !== version) {
      // Was that our request, or another tab's? Only a repeat of ours is accepted at the old version.
      const probe = { version, request_id: sent?.id };
      const ours = await this.api.retry("POST", `games/${id}/resume/`, probe).catch(() => null);
      if (ours?.version !== version + 1 || this.pending.length) return;
      inputs = queued;
    }
    const dealAt = inputs.findIndex(({ command }) => command === "deal");
    this.#queue = inputs
      .slice(0, dealAt < 0 ? Infinity : dealAt)
      .map((input) => ({ ...input, tappedAt: undefined }));
    this.#advance();
  }

  /** Resolves when every input so far is answered. @returns {Promise<void>} */
  settled() {
    return new Promise((resolve) =>
      this.pending.length ? this.#waiting.push(resolve) : resolve(),
    );
  }

  /** @param {Input} input */
  submit(input) {
    this.#queue.push(input);
    this.#advance();
  }

  /** Turn a tap that is still waiting into a move to the foundation. @param {Card} card */
  secondTap(card) {
    const tap = this.#queue.find((input) => input.card === card && input.tappedAt);
    if (!tap) return;
    Object.assign(tap, { places: ["f", "best"], tappedAt: undefined });
    this.#advance();
  }

  /** Take a snapshot from anywhere. A push may beat its own reply, or never come.
   * @param {Snapshot} game @param {string | null} [requestId] */
  receive(game, requestId = null) {
    this.#note(game);
    if (this.#sent && this.#sent.id !== requestId) return;
    const own = this.#sent && this.#isOutcome(this.#sent.inputs[0], game);
    if (own && this.#sent?.inputs[0].command === "move") this.#forgetTrailAfter(this.game.moves);
    this.#sent = null;
    this.#adopt(Boolean(own));
    this.#advance();
  }

  /** The one gate: the highest `seq` wins. @param {Snapshot} game */
  #note(game) {
    if (game.seq < this.#latest.seq) return;
    this.#latest = game;
    this.clock.set(game);
  }

  /** Whether the newest snapshot shows our request and nothing from another tab.
   * @param {Input} input @param {Snapshot} answer */
  #isOutcome({ command }, answer) {
    const version = command === "deal" ? 0 : this.game.version + 1;
    return this.#latest.id === answer.id && this.#latest.version === version;
  }

  /** @param {boolean} own Whether any change is this tab's doing. */
  #adopt(own) {
    const [before, game] = [this.game, this.#latest];
    const foreign = !own && (game.id !== before.id || game.version !== before.version);
    // Queued inputs were meant for cards that have since moved.
    if (foreign || game.id !== before.id || game.status === "won") {
      this.#queue = this.#queue.filter((input) => input.command === "deal");
      this.#trail.clear();
    }
    if (own || foreign) this.changedHere = own;
    this.game = game;
    if (game.board) this.#trail.set(game.moves, game.board);
  }

  /** @param {number} moves */
  #forgetTrailAfter(moves) {
    for (const count of this.#trail.keys()) if (count > moves) this.#trail.delete(count);
  }

  #advance() {
    const inputs = this.#sent ? [] : this.#takeBatch();
    if (inputs.length) void this.#send(inputs);
    this.listener.changed();
    if (!this.pending.length) this.#waiting.splice(0).forEach((resolve) => resolve());
  }

  /** Moves go together; anything else goes alone. */
  #takeBatch() {
    if (this.#queue[0]?.command !== "move") return this.#queue.splice(0, 1);
    const count = this.#queue.findIndex(
      (input, turn) =>
        input.command !== "move" || turn === LONGEST_BATCH || this.#mustWait(input, turn),
    );
    const batch = this.#queue.splice(0, count < 0 ? Infinity : count);
    for (const input of batch) input.tappedAt = undefined;
    return batch;
  }

  /** Whether a second tap could still send this card somewhere else. @param {Input} input @param {number} turn */
  #mustWait({ card = "", tappedAt }, turn) {
    const left = tappedAt ? tappedAt + SECOND_TAP_MS - performance.now() : 0;
    if (left <= 0 || turn < this.#queue.length - 1) return false;
    if (turn > 0) return true; // we shall know when the moves before it are answered
    if (!this.game.legal.includes(`${card}>f`) || this.game.best[card] === "f") return false;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#advance(), left + 1);
    return true;
  }

  /** @param {Input[]} inputs */
  async #send(inputs) {
    const sent = (this.#sent = { id: randomId(), inputs });
    const { command, body } = inputs[0];
    const moves = inputs.map(({ card, places }) => (card ? `${card}>${places?.[0]}` : "stock"));
    const terms =
      command === "deal"
        ? {}
        : { version: this.game.version, ...(command === "move" && { moves }) };
    const path = command === "deal" ? "games/" : `games/${this.game.id}/${command}/`;
    let answer;
    try {
      answer = await this.api.retry(
        "POST",
        path,
        { ...body, ...terms, request_id: sent.id },
        command === "deal" && body?.kind !== "random" ? SOLVER_DEADLINE_MS : undefined,
      );
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      if (this.#sent === sent) this.#recover(error, inputs);
      return;
    }
    this.receive(answer, sent.id);
  }

  /** Drop what was refused, and go on with the rest. @param {Refused} refusal @param {Input[]} inputs */
  #recover(refusal, inputs) {
    const input = inputs[refusal.index];
    const tryNextPlace = refusal.code === "illegal_move" && (input.places?.length ?? 0) > 1;
    if (tryNextPlace) input.places?.shift();
    if (refusal.code === "illegal_move")
      this.#queue.unshift(...inputs.filter((each) => tryNextPlace || each !== input));
    this.#sent = null;
    if (refusal.game) this.#note(refusal.game);
    this.#adopt(false);
    this.#advance();
    if (!tryNextPlace) this.listener.refused(refusal, input);
  }
}

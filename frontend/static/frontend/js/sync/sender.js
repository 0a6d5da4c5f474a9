/** Keeps the server in step with the saved games, one request at a time. */
/** @import {Api, GameRecord, Snapshot} from "./http.js" */
/** @import {Saved} from "./saved.js" */
/** @import {Opener, Session} from "./session.js" */
/** @import {Store} from "./store.js" */
import { follow, reconcile } from "./conflicts.js";
import { sendSolved } from "./drills.js";
import { Refused, Unreachable, backoffMs, unless } from "./http.js";
import { randomId } from "./ids.js";
import { acknowledge, canWait, hasUnsentGames, requestFor, tidy } from "./outbox.js";
import { isUnsent, takeMarks } from "./saved-game.js";
import { setTime } from "./saved.js";
import { openSession } from "./session.js";

const HEARTBEAT_MS = 10000;
/** Refusals that come one after another are paced like failures, so that none can spin. */
const REFUSALS_AT_ONCE = 4;

/**
 * @typedef {object} Listener
 * @property {() => void} [changed] Its state has changed.
 * @property {(session: Session) => void} [opened]
 * @property {(refusal: Refused) => void} [dropped] The server will not take a game.
 */

/** What a reply is about. If that changes meanwhile, another tab has dealt with it. @param {Saved} saved */
const subjectOf = ({ games: [game], device }) =>
  [device, game?.id, game?.base?.version, game?.request?.body.request_id].join();

export class Sender {
  /** Whether this tab shows the game. */
  visible = false;
  /** Whether the player is made only once there is a move to store. */
  lazy = false;
  /** Why nothing is getting through. @type {Refused | Unreachable | null} */
  trouble = null;
  #tab = randomId().slice(0, 8);
  #open = false;
  #behind = false;
  #urgent = false;
  #beat = false;
  #busy = false;
  #paceMs = 0;
  #waitMs = 0;
  #sentAt = -Infinity;
  #retryAt = 0;
  #failures = 0;
  #refusals = 0;
  #doubted = "";
  #timer = 0;
  /** @type {(() => void)[]} */
  #waiting = [];

  /** @param {Store} store @param {Api} api @param {Opener} opener @param {Listener} listener */
  constructor(store, api, opener, listener) {
    this.store = store;
    this.api = api;
    this.opener = opener;
    this.listener = listener;
  }

  /** Whether the server has all that is here, and the reverse, as far as this tab knows. */
  get inStep() {
    const { saved } = this.store;
    const unsent = hasUnsentGames(saved) || Object.keys(saved.unsentOptions).length > 0;
    return this.#isIdle || (this.#open && !this.#behind && !unsent);
  }

  get #isIdle() {
    const { device, games } = this.store.saved;
    return this.lazy && !device && !games.some(({ startedAt }) => startedAt);
  }

  /** Something has changed here. Moves keep to the server's pace. */
  send() {
    if (performance.now() >= this.#retryAt) void this.#run();
  }

  /** Send now. Resolves to whether that worked. @returns {Promise<boolean>} */
  flush() {
    [this.#urgent, this.#retryAt] = [true, 0];
    return new Promise((resolve) => {
      this.#waiting.push(() => resolve(this.inStep && !this.trouble));
      void this.#run();
    });
  }

  /** Report the clock, or look for news, along with anything that is unsent. */
  checkIn() {
    this.#beat = true;
    return this.flush();
  }

  /** The server's current game, from a push or a refusal.
   * @param {Snapshot} snapshot @param {string | null} [requestId] */
  hear(snapshot, requestId) {
    const { games } = this.store.saved;
    const game = games.find(({ id }) => id === snapshot.id);
    if (requestId && requestId === game?.request?.body.request_id) return;
    if (game?.base && snapshot.version < game.base.version) return;
    this.#compareWith(snapshot);
    if (this.#behind || this.trouble) void this.flush();
  }

  /** @param {Snapshot | null} snapshot */
  #compareWith(snapshot) {
    const game = this.store.saved.games.at(-1);
    if (!snapshot || game?.id !== snapshot.id || game.base?.version !== snapshot.version) {
      this.#behind ||= Boolean(snapshot ?? game?.base);
      return;
    }
    this.store.update(({ games }) => {
      for (const each of games) if (each.id === snapshot.id) takeMarks(each, snapshot);
    });
  }

  async #run() {
    if (this.#busy) return;
    this.#busy = true;
    clearTimeout(this.#timer);
    let wait;
    try {
      while ((wait = await this.#step()) === undefined) {
        [this.trouble, this.#failures] = [null, 0];
        this.listener.changed?.();
        if (this.#refusals > REFUSALS_AT_ONCE) throw new Unreachable();
      }
    } catch (error) {
      if (!(error instanceof Refused || error instanceof Unreachable)) throw error;
      wait = this.#fail(error);
    } finally {
      this.#busy = false;
    }
    if (wait < Infinity) this.#timer = setTimeout(() => this.#resume(), wait);
    this.listener.changed?.();
    for (const resolve of this.#waiting.splice(0)) resolve();
  }

  #resume() {
    this.#beat ||= this.visible && performance.now() - this.#sentAt >= HEARTBEAT_MS - 1;
    void this.#run();
  }

  /** How long to wait before the next try. @param {Refused | Unreachable} error */
  #fail(error) {
    const refusal = error instanceof Refused ? error : null;
    const isOthers = [401, 403].includes(refusal?.status ?? 0) || refusal?.code === "other_player";
    // One lost reply, or a session that only needs opening again, is not worth a notice.
    if (++this.#failures + this.#refusals > 1 || !this.#open || refusal?.retryMs)
      this.trouble = error;
    if (isOthers && this.#open) [this.#open, this.#refusals] = [false, this.#refusals + 1];
    this.#beat = true;
    const wait = Math.max(refusal?.retryMs ?? 0, backoffMs(this.#failures + this.#refusals));
    this.#retryAt = performance.now() + wait;
    return wait;
  }

  /** Make the next request, or else say how long there is nothing to do.
   * @returns {Promise<number | void>} */
  async #step() {
    this.store.refresh();
    const { saved } = this.store;
    const sinceSent = performance.now() - this.#sentAt;
    if (this.#isIdle) return Infinity;
    if (!this.#open || !saved.device) return this.#openSession();
    if (Object.keys(saved.unsentOptions).length) return this.#sendOptions();
    if (saved.drills.unsent.length) return sendSolved(this.store, this.api);
    if (saved.conflict) return Infinity;
    if (hasUnsentGames(saved)) {
      const patient = !this.#urgent && !this.#behind && canWait(saved);
      return patient && sinceSent < this.#waitMs ? this.#waitMs - sinceSent : this.#sendGame();
    }
    if (this.#behind) return this.#catchUp();
    if (this.#beat) return this.#heartbeat();
    [this.#urgent, this.#refusals] = [false, 0];
    return this.visible ? Math.max(HEARTBEAT_MS - sinceSent, 0) : Infinity;
  }

  async #openSession() {
    const session = await openSession(this.store, this.opener);
    this.#open = true;
    this.#sentAt = performance.now();
    this.#compareWith(session.game);
    this.listener.opened?.(session);
  }

  async #sendOptions() {
    const options = this.store.saved.unsentOptions;
    const answer = await unless(400, this.api.call("PATCH", "me/", { options }));
    this.store.update((saved) => {
      saved.options = answer?.options ?? saved.options;
      for (const name in options)
        if (saved.unsentOptions[name] === options[name]) delete saved.unsentOptions[name];
    });
  }

  get #sender() {
    return { id: randomId(), tab: this.#tab, running: this.visible };
  }

  async #sendGame() {
    const sender = this.#sender;
    this.store.update((saved) => {
      const [game] = saved.games;
      if (game && isUnsent(game) && !saved.conflict)
        game.request ??= requestFor(saved, game, sender);
    });
    const { id, request } = this.store.saved.games[0] ?? {};
    // An older request says nothing of the time that has passed since.
    if (request?.body.request_id === sender.id) this.#beat = false;
    if (request) await this.#report(id, request);
  }

  async #heartbeat() {
    const { saved } = this.store;
    const [game] = saved.games;
    this.#beat = false;
    if (game?.status === "playing" && game.startedAt)
      return this.#report(game.id, requestFor(saved, game, this.#sender));
    this.#sentAt = performance.now();
    this.#compareWith(await unless(404, this.api.call("GET", "games/current/")));
  }

  /** @param {string} id @param {ReturnType<typeof requestFor>} request */
  async #report(id, { body, after }) {
    const subject = subjectOf(this.store.saved);
    let reply;
    this.#sentAt = performance.now();
    try {
      reply = await this.api.call("POST", `games/${id}/sync/`, body);
    } catch (error) {
      if (!(error instanceof Refused) || error.code === "other_player") throw error;
      if (["stale_version", "game_over", "game_in_play", "not_found"].includes(error.code))
        await this.#reconcile(id, subject, body.request_id);
      else if ([400, 409, 413, 422].includes(error.status)) this.#refused(id, subject, error);
      else throw error;
      this.#refusals++;
      return;
    }
    // Pages that hear of a longer pace together must not all come back together.
    const spread = Math.max(reply.pace_ms - this.#paceMs, 0) * Math.random();
    [this.#paceMs, this.#waitMs, this.#refusals] = [reply.pace_ms, reply.pace_ms - spread, 0];
    this.#doubted = "";
    this.#behind ||= !reply.current || reply.game.version !== after.version;
    this.store.update((saved) => {
      setTime(saved, reply.now);
      acknowledge(saved, body.request_id, reply);
      // Another device's clock may have run while this one's did not.
      const game = saved.games.find((each) => each.id === id && each.status === "playing");
      if (!game) return;
      game.elapsed = Math.max(game.elapsed, reply.elapsed_ms);
      takeMarks(game, reply.game);
    });
  }

  /** @param {string} game An id, or "current". @returns {Promise<GameRecord | null>} */
  async #record(game) {
    const record = await unless(404, this.api.call("GET", `games/${game}/record/`));
    if (!record || record.device === this.store.saved.device) return record;
    this.#open = false;
    throw new Unreachable();
  }

  async #catchUp() {
    const subject = subjectOf(this.store.saved);
    this.#behind = false;
    const current = await this.#record("current").catch((error) => {
      this.#behind = true;
      throw error;
    });
    const [game] = this.store.saved.games;
    // A game that the server has lost, or has an older copy of, is sent again.
    const isLost =
      !current ||
      (current.game.id === game?.id && current.game.version < (game.base?.version ?? 0));
    const spareId = randomId();
    this.store.update((saved) => {
      if (subjectOf(saved) !== subject) return;
      if (isLost && game?.base && !game.request) reconcile(saved, current, current, spareId);
      else if (current) follow(saved, current);
    });
  }

  /** @param {string} id @param {string} subject
   * @param {string} spareId The same in every tab that meets this refusal, so only one copy is made. */
  async #reconcile(id, subject, spareId) {
    const current = await this.#record("current");
    const own = current?.game.id === id ? current : await this.#record(id);
    this.store.update((saved) => {
      if (subjectOf(saved) === subject) reconcile(saved, own, current, spareId);
    });
  }

  /** Try once more with the time set afresh. After that, the games behind it must not wait.
   * @param {string} id @param {string} subject @param {Refused} refusal */
  #refused(id, subject, refusal) {
    const isFinal = this.#doubted === id;
    this.#doubted = isFinal ? "" : id;
    this.#open = false;
    this.store.update((saved) => {
      if (subjectOf(saved) !== subject) return;
      saved.games[0].request = null;
      if (!isFinal) return;
      const [{ base, replaces }] = saved.games.splice(0, 1);
      const left = base && { id, version: base.version, played: base.line.slice(0, base.cursor) };
      if (saved.games.length) saved.games[0].replaces = left ?? replaces;
      tidy(saved);
    });
    if (isFinal) this.listener.dropped?.(refusal);
  }
}

/** Keeps the server in step with the saved games, one request at a time. */
/** @import {Api, GameRecord, Snapshot} from "./http.js" */
/** @import {Saved} from "./saved.js" */
/** @import {Opener, Session} from "./session.js" */
/** @import {Store} from "./store.js" */
import { follow, reconcile } from "./conflicts.js";
import { hasUnsentDrills, sendDrills } from "./drills.js";
import { Refused, Unreachable, unless } from "./http.js";
import { randomId } from "./ids.js";
import {
  acknowledge,
  canWait,
  hasUnsentGames,
  requestFor,
  takeOut,
  termsOf,
  tidy,
} from "./outbox.js";
import { Pacing } from "./pacing.js";
import { lostSince, sendAgain } from "./recent.js";
import { isUnsent, originOf, takeMarks } from "./saved-game.js";
import { setTime } from "./saved.js";
import { openSession } from "./session.js";
import { isAnyBack, takeBack } from "./set-aside.js";

/** Refusals that come one after another are paced like failures, so that none can spin. */
const REFUSALS_AT_ONCE = 4;
/** Refusals that opening the session again will explain, and those that the server's copy will. */
const OF_THE_SESSION = ["other_player", "restored"];
const OF_THE_GAME = ["stale_version", "game_over", "game_in_play", "not_found"];

/** What the sender is to do next. `#state` says which, and gives them in their order.
 * @typedef {"unneeded" | "opening" | "sendingOptions" | "sendingDrills" | "renewingQuestion" | "asking"
 *   | "gathering" | "reporting" | "catchingUp" | "takingBack" | "checkingIn" | "resting"} State */

/**
 * @typedef {object} Listener
 * @property {() => void} [changed] Its state has changed.
 * @property {(session: Session) => void} [opened]
 * @property {() => void} [followed] It has fetched what was played elsewhere.
 */

/** What a reply is about. If that changes meanwhile, another tab has dealt with it. @param {Saved} saved */
const subjectOf = ({ games: [game], device }) =>
  [device, game?.id, game?.base?.version, game?.request?.body.request_id].join();

/** @param {Saved["games"][number] | undefined} game */
const hasClock = (game) => Boolean(game?.status === "playing" && game.startedAt);

export class Sender {
  /** Whether this tab shows the game. */
  visible = false;
  /** Whether the socket is open, so that news comes unasked. */
  listening = false;
  /** Whether the player is made only once there is a move to store. */
  lazy = false;
  /** Why nothing is getting through. @type {Refused | Unreachable | null} */
  trouble = null;
  #tab = randomId().slice(0, 8);
  #pacing = new Pacing();
  /** What is owed, besides the changes that the saved value shows. */
  #due = {
    /** To find out whose games these are. */
    opening: true,
    /** To fetch what was played elsewhere. */
    catchUp: false,
    /** To report the clock, or look for news. */
    checkIn: false,
    /** To send without waiting for the server's pace. */
    flush: false,
  };
  #busy = false;
  /** The id of a game that the server has refused once. */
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
    const unsent =
      hasUnsentGames(saved) || isAnyBack(saved) || Object.keys(saved.unsentOptions).length > 0;
    return this.#isUnneeded || (!this.#due.opening && !this.#due.catchUp && !unsent);
  }

  get isBusy() {
    return this.#busy;
  }

  get #isUnneeded() {
    const { device, games } = this.store.saved;
    return this.lazy && !device && !games.some(({ startedAt }) => startedAt);
  }

  /** Something has changed here. Moves keep to the server's pace. */
  send() {
    if (!this.#pacing.isBackingOff) void this.#run();
  }

  /** Send now. Resolves to whether that worked. @returns {Promise<boolean>} */
  flush() {
    this.#due.flush = true;
    this.#pacing.stopBackingOff();
    return new Promise((resolve) => {
      this.#waiting.push(() => resolve(this.inStep && !this.trouble));
      void this.#run();
    });
  }

  /** Report the clock, or look for news, along with anything that is unsent. */
  checkIn() {
    this.#due.checkIn = true;
    return this.flush();
  }

  /** @param {boolean} hasCompany Whether another of the player's devices is open. */
  setCompany(hasCompany) {
    this.#pacing.hasCompany = hasCompany;
    if (hasCompany) this.send();
  }

  /** The server's current game, from a push or a refusal.
   * @param {Snapshot} snapshot @param {string | null} [requestId] */
  hear(snapshot, requestId) {
    const { games, conflict } = this.store.saved;
    const game = games.find(({ id }) => id === snapshot.id);
    if (conflict?.game.id === snapshot.id && conflict.game.version === snapshot.version) return;
    if (requestId && requestId === game?.request?.body.request_id) return;
    if (game?.base && snapshot.version < game.base.version) return;
    this.#compareWith(snapshot);
    if (this.#due.catchUp || this.trouble) void this.flush();
  }

  /** @param {Snapshot | null} snapshot */
  #compareWith(snapshot) {
    const game = this.store.saved.games.at(-1);
    if (!snapshot || game?.id !== snapshot.id || game.base?.version !== snapshot.version) {
      this.#due.catchUp ||= Boolean(snapshot ?? game?.base);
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
    let refusals = this.#pacing.refusals;
    try {
      while ((wait = await this.#step()) === undefined) {
        [this.trouble, this.#pacing.failures] = [null, 0];
        this.listener.changed?.();
        if (this.#pacing.refusals > Math.max(refusals, REFUSALS_AT_ONCE)) throw new Unreachable();
        refusals = this.#pacing.refusals;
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
    this.#due.checkIn ||= this.visible && this.#pacing.untilHeartbeatMs <= 1;
    void this.#run();
  }

  /** How long to wait before the next try. @param {Refused | Unreachable} error */
  #fail(error) {
    const refusal = error instanceof Refused ? error : null;
    const isOthers =
      [401, 403].includes(refusal?.status ?? 0) || OF_THE_SESSION.includes(refusal?.code ?? "");
    // One lost reply, or a session that only needs opening again, is not worth a notice.
    if (
      ++this.#pacing.failures + this.#pacing.refusals > 1 ||
      this.#due.opening ||
      refusal?.retryMs
    )
      this.trouble = error;
    if (isOthers && !this.#due.opening) {
      this.#due.opening = true;
      this.#pacing.refusals++;
    }
    this.#due.checkIn = true;
    return this.#pacing.backOff(refusal?.retryMs ?? 0);
  }

  /** @returns {State} */
  get #state() {
    const [{ saved }, due] = [this.store, this.#due];
    if (this.#isUnneeded) return "unneeded";
    if (due.opening || !saved.device) return "opening";
    if (Object.keys(saved.unsentOptions).length) return "sendingOptions";
    if (hasUnsentDrills(saved)) return "sendingDrills";
    if (saved.conflict) return due.catchUp ? "renewingQuestion" : "asking";
    if (hasUnsentGames(saved)) {
      const mayWait = !due.flush && !due.catchUp && canWait(saved);
      return mayWait && this.#pacing.untilPaceMs > 0 ? "gathering" : "reporting";
    }
    if (due.catchUp) return "catchingUp";
    if (isAnyBack(saved)) return "takingBack";
    return due.checkIn ? "checkingIn" : "resting";
  }

  /** Each state makes a request, or else gives how long there is nothing to do.
   * @type {Record<State, () => Promise<void> | number | void>} */
  #steps = {
    unneeded: () => Infinity,
    opening: () => this.#openSession(),
    sendingOptions: () => this.#sendOptions(),
    sendingDrills: () => sendDrills(this.store, this.api),
    renewingQuestion: () => this.#renewQuestion(),
    asking: () => Infinity,
    gathering: () => this.#pacing.untilPaceMs,
    reporting: () => this.#sendGame(),
    catchingUp: () => this.#catchUp(),
    takingBack: () => this.#takeBack(),
    checkingIn: () => this.#heartbeat(),
    resting: () => this.#rest(),
  };

  async #step() {
    this.store.refresh();
    return this.#steps[this.#state]();
  }

  #rest() {
    [this.#due.flush, this.#pacing.refusals] = [false, 0];
    const hasReason = hasClock(this.store.saved.games.at(-1)) || !this.listening;
    return this.visible && hasReason ? this.#pacing.untilHeartbeatMs : Infinity;
  }

  async #openSession() {
    const session = await openSession(this.store, this.opener);
    this.#due.opening = false;
    // With no game there and no clock here, a check-in has nothing to do.
    if (!session.game && !hasClock(this.store.saved.games.at(-1))) this.#due.checkIn = false;
    this.#pacing.noteRequest();
    this.#compareWith(session.game);
    this.listener.opened?.(session);
  }

  #takeBack() {
    this.store.update((saved) => !hasUnsentGames(saved) && takeBack(saved));
    this.#due.catchUp = true;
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
    if (request?.body.request_id === sender.id) this.#due.checkIn = false;
    if (request) await this.#report(id, request);
  }

  async #heartbeat() {
    const { saved } = this.store;
    const [game] = saved.games;
    this.#due.checkIn = false;
    if (hasClock(game)) return this.#report(game.id, requestFor(saved, game, this.#sender));
    this.#pacing.noteRequest();
    this.#compareWith(await unless(404, this.api.call("GET", "games/current/")));
  }

  /** @param {string} id @param {ReturnType<typeof requestFor>} request */
  async #report(id, { body, after }) {
    const subject = subjectOf(this.store.saved);
    const { device, games } = this.store.saved;
    const waiting = games.length;
    let reply;
    this.#pacing.noteRequest();
    try {
      reply = await this.api.call("POST", `games/${id}/sync/`, {
        ...body,
        ...termsOf(this.store.saved),
      });
    } catch (error) {
      if (!(error instanceof Refused) || OF_THE_SESSION.includes(error.code)) throw error;
      if (OF_THE_GAME.includes(error.code))
        await this.#reconcile(subject, error.code === "not_found" ? body.request_id : null);
      else if ([400, 409, 413, 422].includes(error.status)) this.#refused(id, subject, error);
      else throw error;
      // A game that the server turns out to have is progress, as many are after a restore.
      this.#pacing.refusals =
        this.store.saved.games.length < waiting ? 0 : this.#pacing.refusals + 1;
      return;
    }
    this.#pacing.noteReply(reply.pace_ms);
    this.#doubted = "";
    this.#due.catchUp ||= !reply.current || reply.game.version !== after.version;
    this.store.update((saved) => {
      if (saved.device !== device) return;
      setTime(saved, reply.now);
      saved.reportedAt = Math.max(saved.reportedAt, reply.reported_at);
      acknowledge(saved, body.request_id, reply);
      // Another device's clock may have run while this one's did not.
      const game = saved.games.find((each) => each.id === id && each.status === "playing");
      if (!game || game.ownClock || game.base?.version !== reply.game.version) return;
      game.elapsed = Math.max(game.elapsed, reply.elapsed_ms);
      takeMarks(game, reply.game);
    });
  }

  /** @param {string} game An id, or "current". @returns {Promise<GameRecord | null>} */
  async #record(game) {
    const { reportedAt } = this.store.saved;
    const record = await unless(404, this.api.call("GET", `games/${game}/record/`));
    if (!record) return null;
    if (record.device === this.store.saved.device && lostSince(reportedAt, record.reports) === null)
      return record;
    this.#due.opening = true; // it is another player's, or the server has gone back to a backup
    throw new Unreachable();
  }

  async #catchUp() {
    const subject = subjectOf(this.store.saved);
    const current = await this.#whileNotBehind(() => this.#record("current"));
    this.store.update((saved) => {
      const [game] = saved.games;
      if (subjectOf(saved) !== subject) return;
      const isOlder =
        current?.game.id === game?.id &&
        Number(current?.game.version) < Number(game?.base?.version);
      // The server has lost what another device told it, and this one saw.
      if ((!current || isOlder) && game?.base && !game.request) sendAgain(saved, saved.reportedAt);
      else if (current) follow(saved, current);
    });
    this.listener.followed?.();
  }

  /** The other device has gone on while the player is choosing. */
  #renewQuestion() {
    return this.#whileNotBehind(() => this.#reconcile(subjectOf(this.store.saved), null));
  }

  /** A push during the request makes this tab behind again, and so does a failure.
   * @template T @param {() => Promise<T>} ask */
  async #whileNotBehind(ask) {
    this.#due.catchUp = false;
    return ask().catch((error) => {
      this.#due.catchUp = true;
      throw error;
    });
  }

  /** @param {string} subject
   * @param {string | null} spareId If the game's own is taken. It is the same in every tab. */
  async #reconcile(subject, spareId) {
    const [game] = this.store.saved.games;
    if (!game || subjectOf(this.store.saved) !== subject) return;
    const current = await this.#record("current");
    let own = current?.game.id === game.id ? current : await this.#record(game.id);
    if (!own && originOf(game) !== game.id) own = await this.#record(originOf(game));
    this.store.update((saved) => {
      if (subjectOf(saved) !== subject) return;
      const [first] = saved.games;
      if (own || first.base || !spareId) reconcile(saved, own, current);
      else Object.assign(first, { origin: originOf(first), id: spareId, request: null });
    });
    this.listener.followed?.();
  }

  /** Try once more in a new session. After that it is kept apart, so that later games need not wait.
   * @param {string} id @param {string} subject @param {Refused} refusal */
  #refused(id, subject, refusal) {
    const isFinal = this.#doubted === id;
    this.#doubted = isFinal ? "" : id;
    this.#due.opening = true;
    this.store.update((saved) => {
      if (subjectOf(saved) !== subject) return;
      const [game] = saved.games;
      game.request = null;
      if (!isFinal) return;
      takeOut(saved, 0);
      saved.recent = saved.recent.filter((each) => each.id !== id);
      saved.refused.push({ game, reason: refusal.message });
      saved.notice = "refused";
      tidy(saved);
    });
  }
}

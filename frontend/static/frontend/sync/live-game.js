/** The game in play. Every input takes effect here and is saved before anything is sent. */
/** @import {Move} from "../engine/moves.js" */
/** @import {Api} from "./http.js" */
/** @import {Wanted} from "./reserve.js" */
/** @import {Saved} from "./saved.js" */
/** @import {Deal, SavedGame} from "./saved-game.js" */
/** @import {Listener} from "./sender.js" */
/** @import {Opener} from "./session.js" */
/** @import {Store} from "./store.js" */
import { resolve } from "../engine/best.js";
import { MAX_MOVES } from "../engine/line.js";
import { IllegalMoveError } from "../engine/moves.js";
import { isWon } from "../engine/position.js";
import { play } from "../engine/rules.js";
import { isSameMode, keyOf, rulesetOf } from "../engine/ruleset.js";
import { Clock } from "./clock.js";
import { choose } from "./conflicts.js";
import { deviceZone } from "./days.js";
import { Unreachable } from "./http.js";
import { randomId } from "./ids.js";
import { tidy } from "./outbox.js";
import { dealFor, refill, spend } from "./reserve.js";
import { bankedBy, isOver, newGame, originOf, positionOf } from "./saved-game.js";
import { endGame, serverNow, stamp } from "./saved.js";
import { Sender } from "./sender.js";
import { withStorage } from "./store.js";

/** A killed tab loses no more than this of the time since its last move. */
const KEEP_TIME_MS = 2000;
const MAX_MARKS = 1000;

export class LiveGame {
  #clock = new Clock();
  /** @type {SavedGame | undefined} */
  #latest;

  /** @param {Store} store @param {Api} api @param {Opener} opener @param {Listener} listener */
  constructor(store, api, opener, listener) {
    this.store = store;
    this.api = api;
    this.sender = new Sender(store, api, opener, listener);
    store.update((saved) => {
      const game = saved.games.at(-1);
      if (game && !withStorage(() => positionOf(game)))
        saved.games.pop(); // damaged in storage
      else if (game?.aside) game.aside = false; // its win has been seen
    });
    store.onChange(() => this.game && this.elapsed);
  }

  /** The game on the table. Between two players' games, the last that was there. */
  get game() {
    return (this.#latest = /** @type {SavedGame} */ (
      this.store.saved.games.at(-1) ?? this.#latest
    ));
  }

  get position() {
    return positionOf(this.game);
  }

  get elapsed() {
    return this.#clock.read(this.game, this.clockRuns);
  }

  /** In a race, the time that is ranked. That runs until the server has the end of the try. */
  get shownTime() {
    const { race } = this.game;
    if (!race) return this.elapsed;
    const sinceStart = serverNow(this.store.saved) - Date.parse(race.timed_from);
    return race.elapsed_ms ?? Math.max(sinceStart, 0);
  }

  get clockRuns() {
    const { status, startedAt } = this.game;
    const isInSight = this.sender.visible && !this.store.saved.conflict;
    return isInSight && status === "playing" && startedAt !== null;
  }

  /** Call this a few times a second while the clock runs. */
  tick() {
    if (this.elapsed - this.game.elapsed >= KEEP_TIME_MS) this.#change(() => {});
  }

  /** @param {boolean} visible Whether this tab shows the game, which is what runs its clock. */
  setVisible(visible) {
    if (this.game) this.#change(() => {});
    this.sender.visible = visible;
    if (this.game) void this.elapsed;
    return this.sender.checkIn();
  }

  /** Play all of these moves, or none.
   * @param {Move[]} moves @param {number} back How many of the latest moves they replace.
   * @returns {string | null} The code of a refusal. */
  play(moves, back = 0) {
    let refusal = null;
    this.#input((game, saved) => {
      refusal = game.status === "playing" ? extend(game, moves, back) : "paused";
      if (refusal) return;
      game.startedAt ??= stamp(saved);
      if (isWon(positionOf(game))) endGame(saved, game, "won");
    });
    return refusal;
  }

  /** Undo, or with a positive count redo. @param {number} count */
  step(count) {
    this.#input((game) => {
      if (game.status !== "playing") return;
      if (count < 0 && game.cursor) game.undos = (game.undos ?? 0) + 1;
      game.cursor = Math.max(0, Math.min(game.cursor + count, game.line.length));
    });
  }

  /** The server counts those that it gives too, so both keep the higher count. @param {number} hints */
  countHints(hints) {
    this.#change((game) => (game.hints = Math.max(game.hints ?? 0, hints)));
  }

  /** They are not judged as the player's own. @param {Move[]} moves From the position on the table. */
  noteAdvice(moves) {
    this.#change((game) => {
      const marks = moves.map((move, at) => `${game.cursor + at + 1}:${move}`);
      const all = new Set([...(game.advised?.split(" ") ?? []), ...marks]);
      game.advised = [...all].slice(-MAX_MARKS).join(" ");
    });
  }

  /** @param {boolean} paused */
  setPaused(paused) {
    this.#input((game) => {
      if (!isOver(game)) game.status = paused ? "paused" : "playing";
    });
  }

  /** Remember something about this game across a reload. @param {Record<string, any>} notes */
  note(notes) {
    this.#change((game) => Object.assign(game.notes, notes));
  }

  /** The deal, at once if this browser can make it. @param {Wanted} wanted
   * @returns {Deal | Promise<Deal>} Fails as a call to the server does. */
  find(wanted) {
    this.store.refresh();
    return dealFor(this.store.saved, wanted) ?? this.#fetch(wanted);
  }

  /** Leave the game on the table for a new one. @param {Deal} dealt */
  deal(dealt) {
    const [id, zone] = [randomId(), dealt.date && deviceZone()];
    if (this.game) this.#change(() => {});
    this.store.update((saved) => {
      const before = saved.games.at(-1);
      const isLeft = before && !isOver(before);
      if (isLeft) endGame(saved, before, "abandoned");
      // The server ends a game as the next is dealt, so the two have one time here too.
      const game = newGame(id, { zone, ...dealt }, (isLeft && before.endedAt) || stamp(saved));
      game.after = before?.startedAt ? originOf(before) : before?.after;
      if (before?.passes) {
        const banks = (saved.banks ??= {});
        banks[keyOf(before)] = (banks[keyOf(before)] ?? 0) + bankedBy(before);
      }
      if (before?.deck === game.deck) {
        game.assisted = before.assisted;
        game.notes.proved =
          isSameMode(before, game) && (before.kind === "winnable" || before.notes.proved);
      }
      saved.games.push(game);
      saved.conflict = null;
      spend(saved, dealt);
      tidy(saved);
    });
    void this.sender.flush();
  }

  /** @param {"here" | "there"} choice Which game to go on with. */
  choose(choice) {
    this.store.update((saved) => choose(saved, choice));
    void this.sender.checkIn();
  }

  /** @param {Wanted} wanted */
  async #fetch(wanted) {
    const { kind, level, date } = wanted;
    this.sender.lazy = false;
    if (!(await this.sender.flush()) && this.sender.trouble) throw this.sender.trouble;
    await refill(this.store, this.api, {
      kind,
      ...rulesetOf(wanted),
      level,
      ...(date && { date }),
    });
    const dealt = dealFor(this.store.saved, wanted);
    if (!dealt) throw new Unreachable();
    return dealt;
  }

  /** @param {(game: SavedGame, saved: Saved) => unknown} change */
  #input(change) {
    this.#change((game, saved) => {
      change(game, saved);
      saved.conflict = null; // it may have settled the question
    });
    this.sender.send();
  }

  /** Only ever to the game that the player is looking at.
   * @param {(game: SavedGame, saved: Saved) => unknown} change */
  #change(change) {
    const [{ key }, elapsed] = [this.game, this.elapsed];
    this.store.update((saved) => {
      const game = saved.games.at(-1);
      if (game?.key !== key) return;
      if (game.status === "playing") game.elapsed = Math.max(game.elapsed, elapsed);
      change(game, saved);
    });
  }
}

/** @param {SavedGame} game @param {Move[]} moves @param {number} back */
function extend(game, moves, back) {
  const line = game.line.slice(0, game.cursor - back);
  if (line.length + moves.length > MAX_MOVES) return "game_too_long";
  let position = positionOf({ ...game, cursor: line.length });
  try {
    for (const asked of moves) {
      const move = resolve(position, asked);
      [position] = play(position, move);
      line.push(move);
    }
  } catch (error) {
    if (error instanceof IllegalMoveError) return error.reason;
    throw error;
  }
  Object.assign(game, { line, cursor: line.length });
  return null;
}

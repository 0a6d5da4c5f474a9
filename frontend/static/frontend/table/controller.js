/** Joins the board to the live game: intents go one way, views the other. */
/** @import {Card} from "../engine/cards.js" */
/** @import {Move} from "../engine/moves.js" */
/** @import {LiveGame} from "../sync/live-game.js" */
/** @import {SavedGame} from "../sync/saved-game.js" */
import { Board } from "../board/board.js";
import { concealed, viewOf } from "../board/piles.js";
import { bestFinish } from "../engine/best-finish.js";
import { canFinish } from "../engine/finish.js";
import { MAX_MOVES, isSameLine } from "../engine/line.js";
import { BEST, FOUNDATION, STOCK, moveOf, partsOf } from "../engine/moves.js";
import { isUp } from "../engine/position.js";
import { legalMoves, play } from "../engine/rules.js";
import { played } from "../sync/saved-game.js";
import { find, setAttributes, setText, showLabel } from "../ui/dom.js";
import { formatNumber, formatTime, gettext } from "../ui/i18n.js";
import { announce, say, unsay, unsayLasting } from "../ui/notices.js";
import { REFUSALS } from "../ui/wording.js";
import { suggestion } from "./describe-move.js";

/** @typedef {"change" | "sync" | "time" | "hold" | "refusal" | "advicecleared"} Topic */

const TICK_MS = 250;

/** @param {Move} move */
const goesUp = (move) => partsOf(move)[1] === FOUNDATION;

/** Whether the player could tell the two apart on the table. @param {SavedGame} game @param {SavedGame | null} before */
export const hasMoved = (game, before) =>
  game.key !== before?.key ||
  game.status !== before.status ||
  !isSameLine(played(game), played(before));

/** @param {SavedGame} game @param {SavedGame | null} before */
function arrivalOf(game, before) {
  if (game.key !== before?.key) return game.startedAt ? "still" : "deal";
  return [game.status, before.status].includes("paused") ? "still" : "move";
}

export class Table {
  root = find(".table");
  /** Whether the change being shown is a move that was made in this tab. */
  movedHere = false;
  /** Whether it is hidden until a race's deal has come, and so takes no move. */
  #isAwaitingDeal = false;
  /** The move that Hint or Coach is pointing at. @type {Move | null} */
  marked = null;
  /** @type {SavedGame | null} */
  #shown = null;
  /** The card that a tap has just moved. @type {Card | null} */
  #tapped = null;
  #events = new EventTarget();
  #ticking = 0;
  #wasCutOff = false;
  /** The latest notice that a lost connection has caused. */
  #offlineNotice = "";

  /** @param {LiveGame} live */
  constructor(live) {
    this.live = live;
    this.board = new Board(find(".board", this.root), {
      stock: () => this.draw(),
      send: (card) => this.send(card),
      allUp: () => this.sendAllUp(),
      secondTap: (card) => this.#secondTap(card),
      place: (card, place) => this.play(moveOf(card, place), say),
      hold: (card) => {
        this.#showControls();
        this.#tell("hold", card);
      },
    });
  }

  get game() {
    return this.live.game;
  }

  get playable() {
    return this.game.status === "playing" && !this.#isAwaitingDeal;
  }

  /** Show the game, and every change to it from now on. */
  begin() {
    this.live.store.onChange(() => this.#render());
    this.#render();
  }

  /** @param {Topic} topic @param {(detail: any) => unknown} listener */
  on(topic, listener) {
    this.#events.addEventListener(topic, (event) =>
      listener(/** @type {CustomEvent} */ (event).detail),
    );
  }

  /** When the cards, the status or the game's marks have changed.
   * @param {(game: SavedGame, before: SavedGame | null) => unknown} listener */
  onChange(listener) {
    this.on("change", (before) => listener(this.game, before));
    if (this.#shown) listener(this.game, null); // its script has come after the cards
  }

  /** The cover hides the game that is about to be replaced, and all that speaks of it.
   * @param {boolean} isAwaiting */
  awaitDeal(isAwaiting) {
    this.#isAwaitingDeal = isAwaiting;
    find('[data-cover="countdown"]').hidden = !isAwaiting;
    this.root.classList.toggle("counting-down", isAwaiting);
    if (!this.#shown) return;
    this.board.enabled = this.playable;
    this.#showControls();
  }

  /** Something may have been sent or saved. */
  showSync() {
    if (!this.#shown) return;
    const { inStep, trouble } = this.live.sender;
    setAttributes(this.root, { "data-pending": inStep ? null : "" });
    if (this.#wasCutOff && !trouble) this.unsayOffline();
    this.#wasCutOff = Boolean(trouble);
    this.#tell("sync");
  }

  /** A notice that goes when the connection is back. @param {string} text */
  sayOffline(text) {
    say((this.#offlineNotice = text), { lasting: true });
    void this.live.sender.checkIn();
  }

  unsayOffline() {
    unsay(this.#offlineNotice);
  }

  /** The timer runs only with the clock, so that an idle table does no work. */
  showTime() {
    const { live } = this;
    setText(find('[data-stat="time"]'), formatTime(live.shownTime));
    this.#tell("time");
    clearTimeout(this.#ticking);
    const isRacing = this.game.race?.elapsed_ms === null && !document.hidden;
    if (!live.clockRuns && !isRacing) return;
    this.#ticking = setTimeout(() => {
      live.tick();
      this.showTime();
    }, TICK_MS);
  }

  /** Do something to the game as the player. @template T @param {() => T} act */
  input(act) {
    this.board.letGo();
    return act();
  }

  /** Whether it was legal. @param {Move} move @param {(text: string) => void} tell How to say why not. */
  play(move, tell = announce) {
    const refusal = this.playAll([move]);
    const isUnexpected = refusal === "game_too_long" || refusal === "no_passes_left";
    if (refusal) this.#refuse(partsOf(move)[0], REFUSALS[refusal], isUnexpected ? say : tell);
    return !refusal;
  }

  /** @param {Move[]} moves @param {number} back How many of the latest moves they replace. */
  playAll(moves, back = 0) {
    if (this.#isAwaitingDeal) return "paused";
    this.movedHere = true;
    const refusal = this.input(() => this.live.play(moves, back));
    this.movedHere = false;
    return refusal;
  }

  draw() {
    if (this.playable) this.play(STOCK);
  }

  /** Undo, or with a positive count redo. @param {number} count */
  step(count) {
    if (this.can(count < 0 ? "undo" : "redo")) this.input(() => this.live.step(count));
  }

  finish() {
    if (this.can("finish")) this.playAll(bestFinish(this.live.position) ?? []);
  }

  /** Every card that can go to a foundation, and those that it frees. */
  sendAllUp() {
    if (!this.playable) return;
    const moves = [];
    for (let { position } = this.live, move; (move = legalMoves(position).find(goesUp));) {
      moves.push(move);
      [position] = play(position, move);
    }
    if (moves.length) this.playAll(moves);
    else say(gettext("No card can go to a foundation now."));
  }

  togglePause() {
    if (this.can("pause")) this.input(() => this.live.setPaused(this.playable));
  }

  /** Whether a control would do anything now. @param {string} action */
  can(action) {
    const { status, cursor, line } = this.game;
    if (this.#isAwaitingDeal) return false;
    if (status !== "playing") return action === "pause" && status === "paused";
    if (action === "hint" || action === "coach") return !this.game.challenge;
    if (action === "undo") return cursor > 0;
    if (action === "redo") return cursor < line.length;
    return action !== "finish" || canFinish(this.live.position, MAX_MOVES - cursor);
  }

  /** @param {Move[]} moves The one to mark, and any that it is said to lead to. @param {string} text */
  advise(moves, text) {
    const [move = null] = moves;
    if (move) this.live.noteAdvice(moves);
    this.marked = move;
    this.board.point(move);
    say(text, { lasting: true, heardFirst: suggestion(move) });
  }

  clearAdvice() {
    this.#tell("advicecleared");
    this.marked = null;
    this.board.point(null);
    unsayLasting();
  }

  #render() {
    const [game, before] = [this.game, this.#shown];
    const moved = hasMoved(game, before);
    this.#shown = game;
    if (moved) {
      const view = viewOf(this.live.position, legalMoves(this.live.position));
      this.#tapped = null;
      this.board.enabled = this.playable;
      this.board.show(game.status === "paused" ? concealed(view) : view, arrivalOf(game, before));
      setText(find('[data-stat="moves"]'), formatNumber(game.cursor));
      if (this.movedHere) say("");
      this.clearAdvice();
    }
    setAttributes(this.root, {
      "data-game": game.id,
      "data-status": game.status,
      "data-racing": game.challenge ? "" : null,
    });
    this.showTime();
    this.#showControls();
    const marks = /** @type {const} */ (["id", "kind", "date", "assisted", "challenge"]);
    if (moved || marks.some((mark) => game[mark] !== before?.[mark])) this.#tell("change", before);
    this.showSync();
  }

  /** @param {Topic} topic @param {unknown} [detail] */
  #tell(topic, detail) {
    this.#events.dispatchEvent(new CustomEvent(topic, { detail }));
  }

  #showControls() {
    for (const action of ["undo", "redo", "hint", "pause"]) {
      setAttributes(find(`[data-action="${action}"]`), {
        "aria-disabled": this.can(action) ? null : "true",
      });
    }
    const paused = this.game.status === "paused";
    showLabel(
      find('[data-action="pause"]'),
      paused ? "play" : "pause",
      paused ? gettext("Resume") : gettext("Pause"),
    );
    find('[data-action="finish"]').hidden = !this.can("finish");
    find('[data-action="cancel"]').hidden = !this.board.held;
  }

  /** @param {Card} card Empty for the stock. @param {string} reason @param {(text: string) => void} tell */
  #refuse(card, reason, tell) {
    this.board.refuse(card);
    this.#tell("refusal");
    tell(reason);
  }

  /** To its best place, or to the one that is marked.
   * @param {Card} card @param {(text: string) => void} tell How to say why not. */
  send(card, tell = announce) {
    const marked = this.marked?.startsWith(card) ? this.marked : null;
    if (!marked && isUp(this.live.position, card)) {
      const reason = gettext("To take a card back down, drag it, or pick it up with Space.");
      this.#refuse(card, reason, tell);
    } else if (this.play(marked ?? moveOf(card, BEST), tell)) this.#tapped = card;
  }

  /** The first tap has moved the card already. The second sends it up instead, as one move.
   * @param {Card} card */
  #secondTap(card) {
    if (card === this.#tapped && !isUp(this.live.position, card))
      this.playAll([moveOf(card, FOUNDATION)], 1);
  }
}

/** Joins the board to the live game: intents go one way, views the other. */
/** @import {Card, Input, Snapshot} from "../engine/types.js" */
/** @import {Api} from "../sync/http.js" */
import { Board } from "../board/board.js";
import { find, setAttributes, setText, showLabel } from "../ui/dom.js";
import { formatNumber, formatTime, gettext } from "../ui/i18n.js";
import { FOUNDATIONS, pileOf } from "../engine/piles.js";
import { Refused, SOLVER_DEADLINE_MS } from "../sync/http.js";
import { LiveGame } from "../sync/live-game.js";
import { announce, say, unsayLasting } from "../ui/notices.js";

/** @typedef {"change" | "input" | "hold" | "refusal" | "advice" | "advicecleared"} Topic */

export class Table {
  root = find(".table");
  /** @type {Snapshot | null} */
  #shown = null;
  #events = new EventTarget();

  /** @param {Api} api @param {Snapshot} game */
  constructor(api, game) {
    this.api = api;
    this.live = new LiveGame(api, game, {
      changed: () => this.render(),
      refused: (refusal, input) => this.refused(refusal, input),
    });
    this.board = new Board(find(".board", this.root), {
      stock: () => this.draw(),
      send: (card, final) => this.#send(card, final),
      secondTap: (card) => this.live.secondTap(card),
      place: (card, places) => this.submit({ command: "move", card, places }),
      hold: (card) => {
        this.#showControls();
        this.#tell("hold", card);
      },
    });
    setInterval(() => this.#showTime(), 250);
  }

  get game() {
    return this.live.game;
  }

  /** Whether cards can be played, counting a pause or a new deal that is still on its way. */
  get playable() {
    return (
      this.game.status === "playing" &&
      this.live.pending.every(({ command }) => ["move", "undo", "redo"].includes(command))
    );
  }

  /** @param {Topic} topic @param {(detail: any) => unknown} listener */
  on(topic, listener) {
    this.#events.addEventListener(topic, (event) =>
      listener(/** @type {CustomEvent} */ (event).detail),
    );
  }

  /** When the server's word on the game has changed.
   * @param {(game: Snapshot, before: Snapshot | null) => unknown} listener */
  onChange(listener) {
    this.on("change", (before) => listener(this.game, before));
  }

  /** @param {Input} input */
  submit(input) {
    this.board.letGo();
    this.clearAdvice();
    say("");
    this.#tell("input", input);
    this.live.submit(input);
  }

  draw() {
    const { stock, waste } = this.board.view.piles;
    if (!this.playable) return;
    if (stock.length + waste.length) this.submit({ command: "move" });
    else this.#refuse(undefined, gettext("There are no cards left to draw."), announce);
  }

  /** Whether a control would do anything now. @param {string} action */
  can(action) {
    const last = this.live.pending.at(-1)?.command;
    if (action === "pause") return this.playable || (this.game.status === "paused" && !last);
    if (!this.playable) return false;
    if (action === "undo") return this.live.view.moves > 0;
    if (action === "redo") return last ? last !== "move" : this.game.can.redo;
    return action !== "finish" || this.game.can.finish;
  }

  render() {
    const { game, view, pending } = this.live;
    const before = this.#shown;
    const same = before?.id === game.id;
    this.#shown = game;
    this.board.enabled = this.playable;
    this.board.show(view, same ? "move" : game.started ? "still" : "deal");
    setAttributes(this.root, {
      "data-game": game.id,
      "data-status": game.status,
      "data-pending": pending.length ? "" : null,
    });
    setText(find('[data-stat="moves"]'), formatNumber(view.moves));
    this.#showTime();
    this.#showControls();
    const moved = !same || before.version !== game.version;
    if (moved) this.clearAdvice();
    if (moved || before.assisted !== game.assisted) this.#tell("change", before);
    // With no socket, this is how a tab learns of a game dealt elsewhere.
    if (moved && game.status === "abandoned") {
      void this.api.retry("GET", "games/current/").then((current) => this.live.receive(current));
    }
  }

  /** @param {Refused} refusal @param {Input} [input] */
  refused(refusal, input) {
    if (refusal.code === "illegal_move") this.#refuse(input?.card, refusal.message, say);
    else if (refusal.code === "stale_version")
      say(gettext("The game moved on in another tab. This is how it stands."));
    else if ([401, 403, 404].includes(refusal.status)) {
      say(gettext("This browser’s session has changed. Reload the page to go on."), {
        lasting: true,
      });
    } else if (!refusal.code.startsWith("nothing_to")) say(refusal.message);
  }

  /** Ask about the position, once the player's inputs are answered.
   * @param {"hint" | "coach"} adviser @param {{quietly?: boolean}} manner
   * @returns {Promise<any>} "outdated" if the game has moved on meanwhile; null if refused. */
  async consult(adviser, { quietly = false } = {}) {
    await this.live.settled();
    const { id, version, status } = this.game;
    if (status !== "playing") return null;
    const isCurrent = () =>
      !this.live.pending.length && this.game.id === id && this.game.version === version;
    const slow = setTimeout(
      () => !quietly && isCurrent() && say(gettext("Thinking…"), { lasting: true }),
      600,
    );
    try {
      const answer = await this.api.retry(
        "POST",
        `games/${id}/${adviser}/`,
        { version },
        SOLVER_DEADLINE_MS,
      );
      return isCurrent() ? answer : "outdated";
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      if (error.game) this.live.receive(error.game);
      else this.refused(error);
      return error.game ? "outdated" : null;
    } finally {
      clearTimeout(slow);
    }
  }

  /** @param {string | null} move @param {string} text */
  advise(move, text) {
    this.#tell("advicecleared");
    this.board.point(move);
    if (move) this.#tell("advice", move);
    say(text, { lasting: true });
  }

  clearAdvice() {
    this.#tell("advicecleared");
    this.board.point(null);
    unsayLasting();
  }

  /** @param {Topic} topic @param {unknown} [detail] */
  #tell(topic, detail) {
    this.#events.dispatchEvent(new CustomEvent(topic, { detail }));
  }

  #showTime() {
    setText(find('[data-stat="time"]'), formatTime(this.live.clock.read()));
  }

  #showControls() {
    // They would only flicker while a deal is on its way.
    if (this.live.pending.some(({ command }) => command === "deal")) return;
    for (const action of ["undo", "redo", "hint", "coach", "pause"]) {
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

  /** @param {Card | undefined} card @param {string} reason @param {(text: string) => void} tell */
  #refuse(card, reason, tell) {
    this.board.refuse(card);
    this.#tell("refusal");
    tell(reason);
  }

  /** @param {Card} card @param {boolean} final */
  #send(card, final) {
    const { lifted, piles } = this.board.view;
    if (lifted.includes(card)) return;
    if (FOUNDATIONS.includes(pileOf(piles, card) ?? "")) {
      this.#refuse(
        card,
        gettext("To take a card back down, drag it, or pick it up with Space."),
        announce,
      );
    } else if (!this.live.pending.length && !this.game.best[card]) {
      this.#refuse(card, gettext("That card has nowhere to go."), announce);
    } else
      this.submit({
        command: "move",
        card,
        places: ["best"],
        tappedAt: final ? undefined : performance.now(),
      });
  }
}

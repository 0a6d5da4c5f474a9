/** With its option on, sends safe cards up after each of the player's own moves. */
/** @import {Options} from "./options.js" */
/** @import {Table} from "./controller.js" */
import { DOUBLE_TAP_MS } from "../board/pointer.js";
import { safeCards } from "../engine/best.js";
import { FOUNDATION, moveOf, partsOf } from "../engine/moves.js";
import { isUp } from "../engine/position.js";
import { positionOf } from "../sync/saved-game.js";
import { hasMoved } from "./controller.js";

const PAUSE_MS = 200;

export class Autoplay {
  /** A card that was just taken down. */
  #spared = "";
  #playing = false;
  #timer = 0;

  /** @param {Table} table @param {Options} options */
  constructor(table, options) {
    this.table = table;
    table.onChange((game, before) => {
      if (!before || !hasMoved(game, before)) return;
      clearTimeout(this.#timer);
      if (this.#playing) return this.#later(PAUSE_MS);
      // Never after an undo, a redo, a deal or a move in another tab.
      if (!table.movedHere || !options.values.autoplay) return;
      const [card] = partsOf(game.line[game.cursor - 1]);
      this.#spared = card && isUp(positionOf(before), card) ? card : "";
      this.#later(DOUBLE_TAP_MS); // a second tap may still change that move
    });
  }

  /** @param {number} ms */
  #later(ms) {
    this.#timer = setTimeout(() => this.#play(), ms);
  }

  #play() {
    const { board, live, playable } = this.table;
    if (board.busy) return this.#later(PAUSE_MS);
    const card = safeCards(live.position, board.view.legal).find((each) => each !== this.#spared);
    this.#playing = true;
    if (card && playable) this.table.play(moveOf(card, FOUNDATION));
    this.#playing = false;
  }
}

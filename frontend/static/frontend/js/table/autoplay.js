/** With its option on, sends safe cards up after each of the player's own moves. */
/** @import {Card, Input} from "../engine/types.js" */
/** @import {Options} from "./options.js" */
/** @import {Table} from "./controller.js" */
import { FOUNDATIONS, pileOf } from "../engine/piles.js";

const PAUSE_MS = 200;

export class Autoplay {
  /** Off after an undo, a deal or a move in another tab, until the player moves here. */
  #armed = false;
  /** A card that was just taken down. @type {Card | undefined} */
  #spared;
  #timer = 0;

  /** @param {Table} table @param {Options} options */
  constructor(table, options) {
    this.table = table;
    this.options = options;
    table.on("input", (/** @type {Input} */ input) => {
      if (input.automatic) return;
      this.#armed = input.command === "move";
      this.#spared = FOUNDATIONS.includes(pileOf(table.board.view.piles, input.card ?? "") ?? "")
        ? input.card
        : undefined;
    });
    table.onChange(() => {
      this.#armed &&= table.live.changedHere;
      this.#later();
    });
  }

  #later() {
    clearTimeout(this.#timer);
    if (this.#armed && this.options.values.autoplay)
      this.#timer = setTimeout(() => this.#play(), PAUSE_MS);
  }

  #play() {
    const { table } = this;
    if (!this.#armed || !table.playable) return;
    if (table.live.pending.length || table.board.busy) return this.#later();
    const card = table.game.safe.find((each) => each !== this.#spared);
    if (card) table.submit({ command: "move", card, places: ["f"], automatic: true });
  }
}

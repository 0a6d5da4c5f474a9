/** The end of a won game: the celebration, then a summary with any new record. */
/** @import {Snapshot} from "../engine/types.js" */
/** @import {Results} from "./results.js" */
/** @import {Table} from "./controller.js" */
import { celebrate } from "../board/celebration.js";
import { find, setText } from "../ui/dom.js";
import { formatNumber, formatTime } from "../ui/i18n.js";
import { showComparison } from "./sharing.js";

/** The press that won the game, if it was doubled, should not also skip the show. */
const DEAF_MS = 500;

export class Victory {
  #summary = find('[data-cover="won"]');
  #skipButton = find('[data-action="skip"]');
  #skip = new AbortController();

  /** @param {Table} table @param {Results} results */
  constructor(table, results) {
    this.table = table;
    this.results = results;
    this.#skipButton.onclick = () => this.#skip.abort();
    table.onChange((game, before) => {
      const same = game.id === before?.id;
      if (same && before.status === game.status) return;
      this.#skip.abort();
      this.#summary.hidden = true;
      if (game.status === "won") void this.#show(game, same);
    });
  }

  /** @param {Snapshot} game @param {boolean} justNow */
  async #show(game, justNow) {
    setText(find('[data-summary="time"]'), formatTime(game.clock.elapsed_ms));
    setText(find('[data-summary="moves"]'), formatNumber(game.moves));
    find('[data-summary="assisted"]').hidden = !game.assisted;
    this.#showRecords({ time: false, moves: false });
    void showComparison(this.table.api, game);
    if (justNow) {
      void this.results
        .recordsSetBy(game)
        .then((records) => this.table.game.id === game.id && this.#showRecords(records));
      await this.#celebrate();
    }
    if (this.table.game.id !== game.id) return;
    this.#summary.hidden = false;
    if (justNow) find("h2", this.#summary).focus({ preventScroll: true });
  }

  /** @param {{time: boolean, moves: boolean}} records */
  #showRecords(records) {
    find('[data-record="time"]').hidden = !records.time;
    find('[data-record="moves"]').hidden = !records.moves;
  }

  async #celebrate() {
    const skip = (this.#skip = new AbortController());
    const { signal } = skip;
    const began = performance.now();
    const interrupt = () => performance.now() - began > DEAF_MS && skip.abort();
    // A click, not a press: the summary would appear under the finger and take the release.
    find(".felt").addEventListener("click", interrupt, { signal });
    for (const type of ["keydown", "resize"]) addEventListener(type, interrupt, { signal });
    this.#skipButton.hidden = false;
    await celebrate(this.table.board.renderer, signal);
    this.#skipButton.hidden = true;
    skip.abort();
  }
}

/** The end of a won game: the celebration, then a summary with any new record. */
/** @import {Results} from "./results.js" */
/** @import {Table} from "./controller.js" */
/** @import {SavedGame} from "../sync/saved-game.js" */
import { isUnsent } from "../sync/saved-game.js";
import { celebrate } from "../board/celebration.js";
import { find, setText } from "../ui/dom.js";
import { formatNumber, formatTime, ngettext } from "../ui/i18n.js";
import { showComparison, showResultLine } from "./sharing.js";

/** The press that won the game, if it was doubled, should not also skip the show. */
const DEAF_MS = 500;

export class Victory {
  #summary = find('[data-cover="won"]');
  #skipButton = find('[data-action="skip"]');
  #skip = new AbortController();
  #justNow = false;
  #stage = "";

  /** @param {Table} table @param {Results} results */
  constructor(table, results) {
    this.table = table;
    this.results = results;
    this.#skipButton.onclick = () => this.#skip.abort();
    table.onChange((game, before) => {
      const same = game.key === before?.key;
      if (same && before.status === game.status) return;
      this.#skip.abort();
      this.#summary.hidden = true;
      [this.#justNow, this.#stage] = [same, ""];
      if (game.status === "won") void this.#show(game.key);
    });
    table.on("sync", () => table.game.status === "won" && this.#fill(table.game));
    table.on("time", () => {
      if (table.game.status === "won")
        setText(find('[data-summary="time"]'), formatTime(table.live.shownTime));
    });
  }

  /** @param {string} key */
  async #show(key) {
    if (this.#justNow) await this.#celebrate();
    if (this.table.game.key !== key) return;
    this.#summary.hidden = false;
    // Not the title, since the win has been announced, nor a button, which a held key would press.
    if (this.#justNow && !document.activeElement?.matches("input"))
      find(".next", this.#summary).focus({ preventScroll: true });
  }

  /** At the win, and again as the server has its say. @param {SavedGame} game */
  #fill(game) {
    find('[data-summary="racing"]').hidden = game.race?.elapsed_ms !== null;
    setText(find('[data-summary="moves"]'), formatNumber(game.cursor));
    const { hints = 0, undos = 0 } = game;
    const help = [
      hints && ngettext("%(count)s hint", "%(count)s hints", hints),
      undos && ngettext("%(count)s undo", "%(count)s undos", undos),
    ];
    setText(find('[data-summary="help"]'), help.filter(Boolean).join(" · "));
    find('[data-summary="assisted"]').hidden = !game.assisted;
    const streak = this.results.streakAfter(game);
    setText(
      find('[data-summary="streak"]'),
      streak ? ngettext("Streak: %(count)s win", "Streak: %(count)s wins", streak) : "",
    );
    const records = this.#justNow && this.results.recordsSetBy(game);
    find('[data-record="time"]').hidden = !(records && records.time && !game.race);
    find('[data-record="moves"]').hidden = !(records && records.moves);
    const stage = isUnsent(game) ? "unsent" : "stored";
    if (stage === this.#stage) return;
    this.#stage = stage;
    showResultLine(game);
    if (stage === "stored" && !game.race) void showComparison(this.table.live.api, game);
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

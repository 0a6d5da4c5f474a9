/** "Your results": the server's, with what has been played here since. */
/** @import {Ruleset} from "../engine/ruleset.js" */
/** @import {SavedGame} from "../sync/saved-game.js" */
/** @import {Table} from "./controller.js" */
import { RULESETS, keyOf } from "../engine/ruleset.js";
import { ifAnswered } from "../sync/http.js";
import { bankedBy } from "../sync/saved-game.js";
import { find, findAll, setText } from "../ui/dom.js";
import { formatNumber, formatTime, gettext } from "../ui/i18n.js";
import { modeName } from "../ui/names.js";

/** @typedef {{won: number, played: number, current_streak: number, best_time_ms: number | null, fewest_moves: number | null}} Totals */

const NONE = "–";
const RETRY_MS = 10000;
/** @type {Totals} */
const NO_GAMES = { won: 0, played: 0, current_streak: 0, best_time_ms: null, fewest_moves: null };

/** @param {number | null} record @param {number} value */
const beats = (record, value) => record === null || value < record;

export class Results {
  #due = true;
  #turn = 0;
  #retry = 0;
  /** The totals before the latest win. @type {Totals | undefined} */
  #beforeWin;

  /** @param {Table} table */
  constructor(table) {
    this.live = table.live;
    table.onChange((game, before) => {
      const same = game.key === before?.key;
      const began = same && Boolean(game.startedAt) && !before.startedAt;
      const won = same && game.status === "won" && before.status !== "won";
      if (won) this.#beforeWin = this.#totals(game);
      if ((began && !table.movedHere) || won || !same) this.#due = true;
      if (!same && before?.startedAt && before.status !== "won")
        queueMicrotask(() => this.#endStreak(before));
      if ((began || won) && table.movedHere) queueMicrotask(() => this.#count(game, began, won));
    });
    table.on("sync", () => {
      this.#show();
      void this.#refresh();
    });
  }

  /** Games have changed on the server that are not on this table. */
  lookAgain() {
    this.#due = true;
    if (this.live.game) void this.#refresh();
  }

  /** The records that the latest win has set, as far as is known. @param {SavedGame} game */
  recordsSetBy({ elapsed, cursor, assisted, kind, ...game }) {
    const [before, after] = [this.#beforeWin, this.#totals(game)];
    /** @param {"best_time_ms" | "fewest_moves"} record @param {number} value */
    const broke = (record, value) =>
      !assisted &&
      kind !== "custom" &&
      after?.[record] === value &&
      !!before &&
      beats(before[record], value);
    return { time: broke("best_time_ms", elapsed), moves: broke("fewest_moves", cursor) };
  }

  /** @param {SavedGame} game */
  streakAfter(game) {
    return game.kind === "custom" ? 0 : (this.#totals(game)?.current_streak ?? 0);
  }

  /** @param {Ruleset} mode @returns {Totals | undefined} */
  #totals(mode) {
    const { results, device } = this.live.store.saved;
    return results?.[keyOf(mode)] ?? (device && !results ? undefined : NO_GAMES);
  }

  /** @param {SavedGame} game @param {boolean} began @param {boolean} won */
  #count({ kind, assisted, elapsed, cursor, ...game }, began, won) {
    this.live.store.update(({ results }) => {
      if (!results || kind === "custom") return;
      const totals = (results[keyOf(game)] ??= { ...NO_GAMES });
      totals.played += Number(began);
      totals.won += Number(won);
      totals.current_streak += Number(won);
      if (!won || assisted) return;
      if (beats(totals.best_time_ms, elapsed)) totals.best_time_ms = elapsed;
      if (beats(totals.fewest_moves, cursor)) totals.fewest_moves = cursor;
    });
  }

  /** @param {SavedGame} left */
  #endStreak(left) {
    this.live.store.update(({ results }) => {
      const totals = results?.[keyOf(left)];
      if (totals && left.kind !== "custom") totals.current_streak = 0;
    });
  }

  async #refresh() {
    const { store, sender, api } = this.live;
    const { device } = store.saved;
    if (!this.#due || !device || !sender.inStep || sender.trouble) return;
    this.#due = false;
    clearTimeout(this.#retry);
    const [turn, asked] = [++this.#turn, this.live.game];
    const answer = await ifAnswered(api.call("GET", "stats/"));
    if (!answer) this.#retry = setTimeout(() => this.lookAgain(), RETRY_MS);
    // The bank holds the game in play too, so it must be clear how far the server had it.
    const { request, base } = this.live.game;
    if (!answer || (asked.passes && (request || base?.version !== asked.base?.version)))
      this.#due = true;
    if (this.#due || turn !== this.#turn) return;
    const banks = Object.fromEntries(
      RULESETS.map(keyOf).map((key) => [key, answer.modes[key]?.vegas_bank ?? 0]),
    );
    banks[keyOf(asked)] -= bankedBy(asked);
    store.update(
      (saved) => saved.device === device && Object.assign(saved, { results: answer.modes, banks }),
    );
  }

  /** A limited mode has a row once it has been played. @param {Ruleset} mode */
  #rowOf(mode) {
    const rows = findAll("[data-results]");
    const known = rows.find((row) => row.dataset.results === keyOf(mode));
    if (known || !this.#totals(mode)?.played) return known;
    const row = /** @type {HTMLElement} */ (rows[0].cloneNode(true));
    row.dataset.results = keyOf(mode);
    setText(find("th", row), modeName(mode));
    rows.at(-1)?.after(row);
    return row;
  }

  #show() {
    for (const mode of RULESETS) {
      const [row, totals] = [this.#rowOf(mode), this.#totals(mode)];
      if (!row) continue;
      const { won, played, best_time_ms: time, fewest_moves: moves } = totals ?? NO_GAMES;
      const texts = [
        totals ? gettext("%(won)s of %(played)s", { won, played }) : NONE,
        time === null ? NONE : formatTime(time),
        moves === null ? NONE : formatNumber(moves),
      ];
      findAll("td", row).forEach((cell, at) => setText(cell, texts[at]));
    }
  }
}

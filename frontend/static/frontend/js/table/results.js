/** "Your results": the server's, with what has been played here since. */
/** @import {SavedGame} from "../sync/saved-game.js" */
/** @import {Table} from "./controller.js" */
import { ifAnswered } from "../sync/http.js";
import { findAll, setText } from "../ui/dom.js";
import { formatNumber, formatTime, gettext } from "../ui/i18n.js";

/** @typedef {{won: number, played: number, current_streak: number, best_time_ms: number | null, fewest_moves: number | null}} Totals */

const NONE = "–";
/** @type {Totals} */
const NO_GAMES = { won: 0, played: 0, current_streak: 0, best_time_ms: null, fewest_moves: null };

/** @param {number | null} record @param {number} value */
const beats = (record, value) => record === null || value < record;

export class Results {
  #due = true;
  #turn = 0;
  /** The totals before the latest win. @type {Totals | undefined} */
  #beforeWin;

  /** @param {Table} table */
  constructor(table) {
    this.live = table.live;
    table.onChange((game, before) => {
      const same = game.key === before?.key;
      const began = same && Boolean(game.startedAt) && !before.startedAt;
      const won = same && game.status === "won" && before.status !== "won";
      if (won) this.#beforeWin = this.#totals(game.draw);
      if (began || won || !same) this.#due = true;
      if (!same && before?.startedAt && before.status !== "won")
        queueMicrotask(() => this.#endStreak(before));
      if ((began || won) && table.movedHere) queueMicrotask(() => this.#count(game, began, won));
    });
    table.on("sync", () => {
      this.#show();
      void this.#refresh();
    });
  }

  /** The records that the latest win has set, as far as is known. @param {SavedGame} game */
  recordsSetBy({ draw, elapsed, cursor, assisted, kind }) {
    const [before, after] = [this.#beforeWin, this.#totals(draw)];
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
  streakAfter({ draw, kind }) {
    return kind === "custom" ? 0 : (this.#totals(draw)?.current_streak ?? 0);
  }

  /** @param {number} draw @returns {Totals | undefined} */
  #totals(draw) {
    const { results, device } = this.live.store.saved;
    return results?.[`draw${draw}`] ?? (device ? undefined : NO_GAMES);
  }

  /** @param {SavedGame} game @param {boolean} began @param {boolean} won */
  #count({ draw, kind, assisted, elapsed, cursor }, began, won) {
    this.live.store.update(({ results }) => {
      const totals = results?.[`draw${draw}`];
      if (!totals || kind === "custom") return;
      totals.played += Number(began);
      totals.won += Number(won);
      totals.current_streak += Number(won);
      if (!won || assisted) return;
      if (beats(totals.best_time_ms, elapsed)) totals.best_time_ms = elapsed;
      if (beats(totals.fewest_moves, cursor)) totals.fewest_moves = cursor;
    });
  }

  /** @param {SavedGame} left */
  #endStreak({ draw, kind }) {
    this.live.store.update(({ results }) => {
      if (results && kind !== "custom") results[`draw${draw}`].current_streak = 0;
    });
  }

  async #refresh() {
    const { store, sender, api } = this.live;
    const { device } = store.saved;
    if (!this.#due || !device || !sender.inStep || sender.trouble) return;
    this.#due = false;
    const turn = ++this.#turn;
    const answer = await ifAnswered(api.call("GET", "stats/"));
    if (!answer) this.#due = true;
    else if (!this.#due && turn === this.#turn)
      store.update((saved) => saved.device === device && (saved.results = answer.modes));
  }

  #show() {
    for (const row of findAll("[data-results]")) {
      const totals = this.#totals(Number(row.dataset.results?.slice(-1)));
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

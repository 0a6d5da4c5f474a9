/** "Your results". */
/** @import {Snapshot} from "../engine/types.js" */
/** @import {Api} from "../sync/http.js" */
import { findAll } from "../ui/dom.js";
import { formatNumber, formatTime, gettext } from "../ui/i18n.js";

/** @typedef {Record<string, {won: number, played: number, best_time_ms: number | null, fewest_moves: number | null}>} Modes */

const NONE = "–";

export class Results {
  /** @type {Modes} */
  #modes = {};
  #turn = 0;

  /** @param {Api} api */
  constructor(api) {
    this.api = api;
  }

  async refresh() {
    const turn = ++this.#turn;
    /** @type {{modes: Modes}} */
    const { modes } = await this.api.retry("GET", "stats/");
    if (turn === this.#turn) this.#show(modes);
    return modes;
  }

  /** Refresh after a win, and say which records it broke. @param {Snapshot} game */
  async recordsSetBy({ draw, clock, moves, assisted, kind }) {
    const before = this.#modes[`draw${draw}`];
    const after = (await this.refresh())[`draw${draw}`];
    /** @param {"best_time_ms" | "fewest_moves"} record @param {number} value */
    const broke = (record, value) =>
      !assisted && kind !== "custom" && after[record] === value && before?.[record] !== value;
    return { time: broke("best_time_ms", clock.elapsed_ms), moves: broke("fewest_moves", moves) };
  }

  /** @param {Modes} modes */
  #show(modes) {
    this.#modes = modes;
    for (const row of findAll("[data-results]")) {
      const {
        won,
        played,
        best_time_ms: time,
        fewest_moves: moves,
      } = modes[row.dataset.results ?? ""];
      const texts = [
        gettext("%(won)s of %(played)s", { won, played }),
        time === null ? NONE : formatTime(time),
        moves === null ? NONE : formatNumber(moves),
      ];
      findAll("td", row).forEach((cell, at) => (cell.textContent = texts[at]));
    }
  }
}

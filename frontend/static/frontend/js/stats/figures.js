/** One mode's totals: the headlines, and the lesser ones. */
import { find, make, setText } from "../ui/dom.js";
import { formatNumber, formatPercent, formatTime, gettext, ngettext } from "../ui/i18n.js";
import { modeName } from "../ui/names.js";

/** @typedef {Record<string, number | null>} Totals */
/** @typedef {[string, string, (value: number) => string][]} Figures */

/** @param {number} value */
export const whole = (value) => formatNumber(Math.round(value));

/** @type {Figures} */
const HEADLINES = [
  ["win_rate", gettext("Win rate"), formatPercent],
  ["won", gettext("Won"), whole],
  ["current_streak", gettext("Current streak"), whole],
  ["best_time_ms", gettext("Best time"), formatTime],
];

/** @type {Figures} */
const LESSER = [
  ["played", gettext("Played"), whole],
  ["best_streak", gettext("Best streak"), whole],
  ["fewest_moves", gettext("Fewest moves"), whole],
  ["average_time_ms", gettext("Average time of a win"), formatTime],
  ["average_moves", gettext("Average moves in a win"), whole],
  ["day_streak", gettext("Daily deal: days in a row"), whole],
];

/** @param {number} draw @param {Totals} totals */
export function showFigures(draw, totals) {
  /** @param {Figures} figures */
  const entries = (figures) =>
    figures.map(([name, title, format]) => {
      const value = totals[name];
      return make(
        "div",
        {},
        make("dt", {}, title),
        make("dd", {}, value === null ? "–" : format(value)),
      );
    });
  find('[data-stats="headlines"]').replaceChildren(...entries(HEADLINES));
  find('[data-stats="figures"]').replaceChildren(...entries(LESSER));
  const { won, winnable_played: winnable } = totals;
  const luck = ngettext(
    "In %(mode)s, you won %(won)s of the %(count)s game that could be won.",
    "In %(mode)s, you won %(won)s of the %(count)s games that could be won.",
    winnable ?? 0,
    { won: won ?? 0, mode: modeName(draw) },
  );
  setText(find('[data-stats="luck"]'), winnable ? luck : "");
}

/** One mode's totals: the headlines, and the lesser ones. */
/** @import {Ruleset} from "../engine/ruleset.js" */
import { find, make, setText } from "../ui/dom.js";
import {
  formatMoment,
  formatNumber,
  formatPercent,
  formatTime,
  gettext,
  ngettext,
} from "../ui/i18n.js";
import { LEVEL_NAMES, modeName } from "../ui/names.js";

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
  ["strength", gettext("Strength over all games"), formatPercent],
  ["average_accuracy", gettext("Average accuracy"), whole],
  ["best_streak", gettext("Best streak"), whole],
  ["fewest_moves", gettext("Fewest moves"), whole],
  ["average_time_ms", gettext("Average time of a win"), formatTime],
  ["average_moves", gettext("Average moves in a win"), whole],
  ["best_score", gettext("Best score"), whole],
  ["vegas_bank", gettext("Vegas bank"), whole],
  ["day_streak", gettext("Daily deal: days in a row"), whole],
];

/** @param {Ruleset} mode @param {Totals} totals */
export function showFigures(mode, totals) {
  /** @param {Figures} figures */
  const entries = (figures) =>
    figures
      .filter(([name]) => name in totals)
      .map(([name, title, format]) => {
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
    { won: won ?? 0, mode: modeName(mode) },
  );
  setText(find('[data-stats="luck"]'), winnable ? luck : "");
}

/** @param {Record<string, Totals | undefined>} byLevel */
export function showLevels(byLevel) {
  const entries = Object.entries(LEVEL_NAMES).map(([level, name]) => {
    const { won, played } = byLevel[level] ?? {};
    const figure = played ? gettext("%(won)s of %(played)s", { won: won ?? 0, played }) : "–";
    return make("div", {}, make("dt", {}, name), make("dd", {}, figure));
  });
  find('[data-stats="levels"]').replaceChildren(...entries);
}

/** Says so if the statistics have been started afresh. @param {string | null | false | undefined} since */
export function showSince(since) {
  const line = find("[data-since]");
  line.hidden = !since;
  if (since)
    setText(line, gettext("Your statistics count from %(date)s.", { date: formatMoment(since) }));
}

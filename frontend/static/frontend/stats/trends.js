/** The charts of one mode: game by game, or by period once there are enough days. */
/** @import {Ruleset} from "../engine/ruleset.js" */
/** @import {Api} from "../sync/http.js" */
/** @import {Row} from "./past-games.js" */
import { queryOf } from "../engine/ruleset.js";
import { find } from "../ui/dom.js";
import { formatDay, formatMonth, formatPercent, formatTime, gettext } from "../ui/i18n.js";
import { chart } from "./chart.js";
import { whole } from "./figures.js";

const ENOUGH_DAYS = 7;
const MAX_POINTS = 60;
/** By game, the win rate is over this many of the latest. */
const WINDOW = 10;
const TIME_STEPS = [15, 30, 60, 120, 180, 300, 600, 900].map((seconds) => seconds * 1000);
const MEASURES = {
  win_rate: { format: formatPercent, steps: [0.25], top: 1 },
  average_accuracy: {
    format: whole,
    steps: [25],
    top: 100,
    waiting: gettext("This chart starts with your first analyzed game."),
  },
  average_time_ms: { format: formatTime, steps: TIME_STEPS },
  average_moves: { format: whole, steps: [40, 50, 75, 100, 250] },
};
const BY_PERIOD = [
  gettext("Win rate"),
  gettext("Average accuracy"),
  gettext("Average time of a win"),
  gettext("Average moves in a win"),
];
const BY_GAME = [
  gettext("Win rate over the last 10 games"),
  gettext("Accuracy in each game"),
  gettext("Time of each win"),
  gettext("Moves in each win"),
];

/** @param {Api} api @param {string} zone @param {Ruleset} mode @param {string} interval @returns {Promise<any[]>} */
async function timeline(api, zone, mode, interval) {
  const path = `stats/timeline/?interval=${interval}&${queryOf(mode)}&${zone}`;
  return (await api.retry("GET", path)).results;
}

/** The finest interval that shows the whole history. @param {Api} api @param {string} zone @param {Ruleset} mode */
export async function bestInterval(api, zone, mode) {
  const days = await timeline(api, zone, mode, "day");
  if (days.length < ENOUGH_DAYS) return "game";
  const span = (Date.parse(days.at(-1).date) - Date.parse(days[0].date)) / 86400000;
  return days.length <= MAX_POINTS ? "day" : span <= 7 * MAX_POINTS ? "week" : "month";
}

/** A game in play counts as played, as it does in the headline.
 * @param {Row[]} recent Newest first. @param {number} played */
function gamePoints(recent, played) {
  const games = recent.toReversed();
  return games.map((game, at) => {
    const latest = games.slice(Math.max(at + 1 - WINDOW, 0), at + 1);
    const [number, won] = [played - recent.length + at + 1, game.status === "won"];
    return {
      x: number,
      label: gettext("Game %(number)s", { number }),
      win_rate: latest.filter(({ status }) => status === "won").length / latest.length,
      average_accuracy: game.accuracy,
      average_time_ms: won ? game.elapsed_ms : null,
      average_moves: won ? game.moves : null,
    };
  });
}

/** @param {Api} api @param {string} zone
 * @param {{mode: Ruleset, interval: string, recent: Row[], played: number}} view */
export async function chartsOf(api, zone, { mode, interval, recent, played }) {
  const byGame = interval === "game";
  const all = byGame
    ? gamePoints(recent, played)
    : (await timeline(api, zone, mode, interval)).map((row) => ({
        ...row,
        x: Date.parse(row.date),
        label: (interval === "month" ? formatMonth : formatDay)(row.date),
      }));
  const { clientWidth } = find('[data-stats="charts"]');
  const width = clientWidth - 34;
  return Object.entries(MEASURES).map(([name, measure], at) => {
    const points = all
      .slice(-MAX_POINTS)
      .flatMap(({ x, label, [name]: value }) => (value === null ? [] : [{ x, label, value }]));
    const names = {
      title: (byGame ? BY_GAME : BY_PERIOD)[at],
      across: byGame ? gettext("Game") : gettext("Start date"),
    };
    return chart(
      { ...measure, ...names },
      points,
      clientWidth >= 600 ? clientWidth / 2 - 42 : width,
    );
  });
}

/** The statistics page. */
import { find, make } from "../ui/dom.js";
import { formatNumber, formatPercent, formatTime, gettext, ngettext } from "../ui/i18n.js";
import { modeName } from "../ui/names.js";
import { chart } from "../stats/chart.js";
import { reportFaults } from "../ui/notices.js";
import { showPastGames } from "../stats/past-games.js";
import { cookieApi, openStore, orNobody, sendUnsentPlay } from "../ui/session.js";
import { connectYourData } from "../stats/your-data.js";

/** @typedef {Record<string, number | null>} Totals */

const MOST_PERIODS = 60;
const SECOND = 1000;

/** @param {number} value */
const whole = (value) => formatNumber(Math.round(value));

/** @type {[string, string, (value: number) => string][]} */
const FIGURES = [
  ["played", gettext("Played"), whole],
  ["won", gettext("Won"), whole],
  ["win_rate", gettext("Win rate"), formatPercent],
  ["current_streak", gettext("Current streak"), whole],
  ["best_streak", gettext("Best streak"), whole],
  ["best_time_ms", gettext("Best time"), formatTime],
  ["fewest_moves", gettext("Fewest moves"), whole],
  ["average_time_ms", gettext("Average time of a win"), formatTime],
  ["average_moves", gettext("Average moves in a win"), whole],
];

const CHARTS = Object.entries({
  win_rate: { title: gettext("Win rate"), format: formatPercent, steps: [0.25], top: 1 },
  average_time_ms: {
    title: gettext("Average time of a win"),
    format: formatTime,
    steps: [15, 30, 60, 120, 180, 300, 600, 900].map((seconds) => seconds * SECOND),
  },
  average_moves: {
    title: gettext("Average moves in a win"),
    format: whole,
    steps: [40, 50, 75, 100, 250],
  },
});

reportFaults();
const api = cookieApi();
const store = await openStore();
await sendUnsentPlay(store, api);
const zone = encodeURIComponent(Intl.DateTimeFormat().resolvedOptions().timeZone);
const interval = /** @type {HTMLSelectElement} */ (find('[data-stats="interval"]'));

/** @param {Totals[]} modes Draw 1, then Draw 3. */
function showFigures(modes) {
  const rows = FIGURES.map(([name, title, format]) =>
    make(
      "tr",
      {},
      make("th", { scope: "row" }, title),
      ...modes.map(({ [name]: value }) => make("td", {}, value === null ? "–" : format(value))),
    ),
  );
  find('[data-stats="figures"]').replaceChildren(...rows);
  const luck = modes.flatMap(({ won, winnable_played: winnable }, at) => {
    if (!winnable) return [];
    const sentence = ngettext(
      "In %(mode)s, you won %(won)s of the %(count)s deal that could be won.",
      "In %(mode)s, you won %(won)s of the %(count)s deals that could be won.",
      winnable,
      { won: won ?? 0, mode: modeName([1, 3][at]) },
    );
    return [make("p", {}, sentence)];
  });
  find('[data-stats="luck"]').replaceChildren(...luck);
}

async function showCharts() {
  const asked = interval.value;
  /** @param {string} tz */
  const timeline = (tz) => api.retry("GET", `stats/timeline/?interval=${asked}&tz=${tz}`);
  /** @type {{results: any[]}} */
  const { results } = await timeline(zone).catch(() => timeline("UTC")); // a zone too new or odd for the server
  if (asked !== interval.value) return;
  const [since] = [...new Set(results.map((row) => row.date))].slice(-MOST_PERIODS);
  const box = find('[data-stats="charts"]');
  const charts = CHARTS.map(([name, measure]) => {
    const rows = results.filter((row) => row.date >= since && row[name] !== null);
    return chart(
      measure,
      rows.map(({ date, draw, [name]: value }) => ({ date, draw, value })),
      box.clientWidth,
    );
  });
  box.replaceChildren(...charts);
}

const stats = await orNobody(api.retry("GET", "stats/"));
const modes = stats ? [stats.modes.draw1, stats.modes.draw3] : [];
const played = modes.some((mode) => mode.played);
find(`[data-when="${played ? "played" : "empty"}"]`).hidden = false;
if (played) {
  showFigures(modes);
  interval.onchange = showCharts;
  find('[data-stats="csv"]').setAttribute("href", `/api/v1/games/?format=csv&tz=${zone}`);
  await Promise.all([showCharts(), showPastGames(api)]);
}
await connectYourData(api, store, stats !== null);
find("main").dataset.status = "ready";
// What was filled in above has moved the place that a link pointed to.
if (location.hash) document.getElementById(location.hash.slice(1))?.scrollIntoView();

/** The statistics page. */
/** @import {Row} from "../stats/past-games.js" */
import { showFigures } from "../stats/figures.js";
import { connectPastGames, showRecent } from "../stats/past-games.js";
import { bestInterval, chartsOf } from "../stats/trends.js";
import { find, findAll, reloadOnReturn, setAttributes } from "../ui/dom.js";
import { pagePath } from "../ui/i18n.js";
import { reportFaults } from "../ui/notices.js";
import { cookieApi, openStore, orNobody, sendUnsentPlay } from "../ui/session.js";

/** Enough for the charts by game, with the games before their first point. */
const RECENT_GAMES = 70;

// These sections were once on this page.
if (["#devices", "#api-title", "#data-title"].includes(location.hash))
  location.replace(pagePath(`data/${location.hash}`));
reportFaults();
reloadOnReturn();
const api = cookieApi();
const zone = encodeURIComponent(Intl.DateTimeFormat().resolvedOptions().timeZone);
const interval = /** @type {HTMLSelectElement} */ (find('[data-stats="interval"]'));
let turn = 0;

/** @param {number} draw @param {Record<string, number | null>} totals */
async function showMode(draw, totals) {
  const own = ++turn;
  for (const button of findAll("[data-draw]"))
    setAttributes(button, { "aria-pressed": String(Number(button.dataset.draw) === draw) });
  showFigures(draw, totals);
  const [{ results }, best] = await Promise.all([
    api.retry("GET", `games/?draw=${draw}&limit=${RECENT_GAMES}`),
    bestInterval(api, zone, draw),
  ]);
  if (own !== turn) return;
  const recent = /** @type {Row[]} */ (results).filter(({ kind }) => kind !== "custom");
  showRecent(recent);
  const showCharts = async () => {
    const view = { draw, interval: interval.value, recent, played: totals.played ?? 0 };
    const charts = await chartsOf(api, zone, view);
    if (own === turn && view.interval === interval.value)
      find('[data-stats="charts"]').replaceChildren(...charts);
  };
  Object.assign(interval, { value: best, onchange: showCharts });
  await showCharts();
}

await sendUnsentPlay(await openStore(), api);
const [stats, daily] = await Promise.all(
  ["stats/", "stats/daily/"].map((path) => orNobody(api.retry("GET", path))),
);
const { draw1, draw3 } = stats?.modes ?? {};
const hasPlayed = draw1?.played || draw3?.played;
find(`[data-when="${hasPlayed ? "played" : "empty"}"]`).hidden = false;
if (hasPlayed) {
  /** @param {number} draw */
  const choose = (draw) =>
    showMode(draw, { ...stats.modes[`draw${draw}`], day_streak: daily.day_streak });
  for (const button of findAll("[data-draw]"))
    button.onclick = () => choose(Number(button.dataset.draw));
  await Promise.all([choose(draw3.played > draw1.played ? 3 : 1), connectPastGames(api, zone)]);
}
find("main").dataset.status = "ready";

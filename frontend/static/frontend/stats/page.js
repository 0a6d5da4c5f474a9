/** The statistics page. */
/** @import {Ruleset} from "../engine/ruleset.js" */
import { RULESETS, keyOf, queryOf } from "../engine/ruleset.js";
import { showFigures, showLevels, showSince } from "./figures.js";
import { connectPastGames, showRecent } from "./past-games.js";
import { notePlace, place } from "./place.js";
import { showAnswers } from "./answers.js";
import { inZone } from "../sync/days.js";
import { holdARound } from "../sync/practice.js";
import { bestInterval, chartsOf } from "./trends.js";
import { find, findAll, make, reloadOnReturn, setAttributes } from "../ui/dom.js";
import { LEVEL_NAMES, modeName } from "../ui/names.js";
import { reportFaults } from "../ui/notices.js";
import { cookieApi, openStore, orNobody, untilSent } from "../ui/session.js";

/** Enough for the charts by game, with the games before their first point. */
const RECENT_GAMES = 70;

reportFaults();
reloadOnReturn();
const [api, store] = [cookieApi(), await openStore()];
const interval = /** @type {HTMLSelectElement} */ (find('[data-stats="interval"]'));
let turn = 0;

/** @param {Ruleset} mode @param {Record<string, number | null>} totals */
async function showMode(mode, totals) {
  const own = ++turn;
  notePlace({ mode: keyOf(mode) });
  for (const button of findAll("[data-mode]"))
    setAttributes(button, { "aria-pressed": String(button.dataset.mode === keyOf(mode)) });
  showFigures(mode, totals);
  const inMode = `draw=${mode.draw}&passes=${mode.passes ?? "unlimited"}`;
  const [{ results: recent }, progress, best] = await Promise.all([
    api.retry("GET", `games/?${inMode}&counted=true&limit=${RECENT_GAMES}`),
    api.retry("GET", `stats/progress/?${queryOf(mode)}`),
    bestInterval(api, zone, mode),
  ]);
  if (own !== turn) return;
  showRecent(recent);
  showAnswers(progress, store.saved);
  const showCharts = async () => {
    const view = { mode, interval: interval.value, recent, played: totals.played ?? 0 };
    const charts = await chartsOf(api, zone, view);
    if (own === turn && view.interval === interval.value)
      find('[data-stats="charts"]').replaceChildren(...charts);
  };
  Object.assign(interval, { value: best, onchange: showCharts });
  await showCharts();
}

await untilSent(store, api);
const zone = inZone(store.saved);
const [stats, daily] = await Promise.all(
  ["stats/", `stats/daily/?${zone}`].map((path) => orNobody(api.retry("GET", path))),
);
/** @param {Ruleset} mode @returns {number} */
const playedIn = (mode) => stats?.modes[keyOf(mode)]?.played ?? 0;
const hasPlayed = RULESETS.some(playedIn);
find(`[data-when="${hasPlayed ? "played" : "empty"}"]`).hidden = false;
showSince(stats?.since);
find('[data-when="history"]').hidden = !(hasPlayed || stats?.since);
const pastGames = (hasPlayed || stats?.since) && connectPastGames(api, zone);
if (hasPlayed) {
  const levels = await Promise.all(
    Object.keys(LEVEL_NAMES).map(async (level) => [
      level,
      await api.retry("GET", `stats/?level=${level}`),
    ]),
  );
  /** @param {Ruleset} mode */
  const choose = (mode) => {
    showLevels(Object.fromEntries(levels.map(([level, { modes }]) => [level, modes[keyOf(mode)]])));
    const totals = stats.modes[keyOf(mode)];
    const more = { strength: totals?.strength?.value ?? null, day_streak: daily.day_streak };
    return showMode(mode, { ...totals, ...more });
  };
  for (const mode of RULESETS.filter((each) => !each.passes || playedIn(each))) {
    const button = make("button", { onclick: () => choose(mode) }, modeName(mode));
    button.dataset.mode = keyOf(mode);
    find(".segments").append(button);
  }
  const [favorite] = RULESETS.toSorted((one, other) => playedIn(other) - playedIn(one));
  await choose(RULESETS.find((mode) => keyOf(mode) === place.mode) ?? favorite);
}
await pastGames;
if (place.top) scrollTo({ top: place.top });
find("main").dataset.status = "ready";
await holdARound(store, api);

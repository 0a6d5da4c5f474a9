/** The daily page. It shows what this browser last knew, and then the server's word. */
/** @import {DailyResult} from "./calendar.js" */
import { showCalendar, spell } from "./calendar.js";
import { showMedal } from "./medal.js";
import { withUnsent } from "./unsent.js";
import { showEveryone, showToday } from "./today.js";
import { inZone, msToMidnight, today as todayOf } from "../sync/days.js";
import { setTime } from "../sync/saved.js";
import { find, reloadOnReturn, setAttributes, setText } from "../ui/dom.js";
import { formatTime, gettext } from "../ui/i18n.js";
import { reportFaults } from "../ui/notices.js";
import { cookieApi, openStore, orNobody, untilSent } from "../ui/session.js";

const [api, store] = [cookieApi(), await openStore()];
const firstDay = find("[data-today]").dataset.first ?? "";
const mode = /** @type {HTMLSelectElement} */ (find('[data-calendar="draw"]'));
let [today, month] = ["", ""];
/** @type {DailyResult[]} */
let results = [];

function showMonth() {
  showCalendar(month, today, Number(mode.value), results);
  showMedal(month, results);
  setAttributes(find('[data-action="later"]'), {
    "aria-disabled": today.startsWith(month) ? "true" : null,
  });
}

/** The calendar opens in the mode that was played last. @param {any} mine */
function showMine(mine) {
  results = withUnsent(mine?.results ?? [], store.saved);
  const { options, games } = store.saved;
  const latest = results
    .filter(({ date }) => date === results.at(-1)?.date)
    .map(({ draw }) => draw);
  const usual = games.at(-1)?.draw ?? options.draw ?? 1;
  mode.value = String(latest.length === 1 ? latest[0] : usual);
  showToday(today, { ...mine, results }, store.saved.unsentOptions.draw ?? options.draw ?? 1);
  showMonth();
}

/** @param {number} months */
const turn = (months) => async () => {
  const first = new Date(`${month}-01`);
  first.setUTCMonth(first.getUTCMonth() + months);
  const date = first.toISOString().slice(0, 10);
  if (date < firstDay || date > today) return;
  const asked = (month = date.slice(0, 7));
  showMonth();
  const answer = await orNobody(api.retry("GET", `stats/daily/?month=${month}`));
  if (asked !== month) return;
  results = withUnsent(answer?.results ?? [], store.saved);
  showMonth();
};

/** The page may come from the cache and be days old, or stay open past midnight. */
async function showDay() {
  const day = (today = todayOf(store.saved));
  month = day.slice(0, 7);
  setAttributes(find("[data-today]"), { datetime: day });
  setText(find("[data-today]"), spell(new Date(day), { dateStyle: "long" }));
  showMine(store.saved.daily);
  await untilSent(store, api);
  const [mine, everyone] = await Promise.all([
    orNobody(api.retry("GET", `stats/daily/?month=${day.slice(0, 7)}&${inZone(store.saved)}`)),
    api.retry("GET", `stats/days/${day}/`),
  ]);
  // A visitor who has not played yet has had no word of the time, and their clock may be wrong.
  if (!store.saved.device) store.update((saved) => setTime(saved, everyone.now));
  if (day !== todayOf(store.saved)) return countDown();
  if (day.startsWith(month)) showMine(mine);
  if (store.saved.device) store.update((saved) => (saved.daily = mine));
  showEveryone(everyone.results);
  find("main").dataset.status = "ready";
}

function countDown() {
  const time = formatTime(msToMidnight(store.saved));
  setText(find("[data-countdown]"), gettext("Next deals in %(time)s", { time }));
  if (todayOf(store.saved) !== today) void showDay();
}

reportFaults();
reloadOnReturn();
find('[data-action="earlier"]').onclick = turn(-1);
find('[data-action="later"]').onclick = turn(1);
mode.onchange = showMonth;
setInterval(countDown, 1000);
countDown();

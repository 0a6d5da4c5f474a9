/** The daily page. It shows what this browser last knew, and then the server's word. */
/** @import {DailyResult} from "./calendar.js" */
import { DAY_MS, showCalendar, spell } from "./calendar.js";
import { withUnsent } from "./unsent.js";
import { showEveryone, showToday } from "./today.js";
import { today as todayOf } from "../sync/reserve.js";
import { serverNow } from "../sync/saved.js";
import { find, reloadOnReturn, setAttributes, setText } from "../ui/dom.js";
import { formatTime, gettext } from "../ui/i18n.js";
import { reportFaults } from "../ui/notices.js";
import { cookieApi, openStore, orNobody, untilSent } from "../ui/session.js";

const [api, store] = [cookieApi(), await openStore()];
// The page may come from the cache, and be days old.
const today = todayOf(store.saved);
const firstDay = find("[data-today]").dataset.first ?? "";
const mode = /** @type {HTMLSelectElement} */ (find('[data-calendar="draw"]'));
let month = today.slice(0, 7);
/** @type {DailyResult[]} */
let results = [];

function showMonth() {
  showCalendar(month, today, Number(mode.value), results);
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
  results = answer?.results ?? [];
  showMonth();
};

function countDown() {
  if (todayOf(store.saved) > today) return location.reload();
  const left = DAY_MS - (serverNow(store.saved) % DAY_MS);
  setText(find("[data-countdown]"), gettext("Next deals in %(time)s", { time: formatTime(left) }));
}

reportFaults();
reloadOnReturn();
setAttributes(find("[data-today]"), { datetime: today });
setText(find("[data-today]"), spell(new Date(today), { dateStyle: "long" }));
find('[data-action="earlier"]').onclick = turn(-1);
find('[data-action="later"]').onclick = turn(1);
mode.onchange = showMonth;
setInterval(countDown, 1000);
countDown();
showMine(store.saved.daily);
await untilSent(store, api);
const [mine, everyone] = await Promise.all([
  orNobody(api.retry("GET", `stats/daily/?month=${today.slice(0, 7)}`)),
  api.retry("GET", `stats/days/${today}/`),
]);
if (today.startsWith(month)) showMine(mine);
if (store.saved.device) store.update((saved) => (saved.daily = mine));
showEveryone(everyone.results);
find("main").dataset.status = "ready";

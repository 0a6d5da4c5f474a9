/** The calendar of daily deals. Its days are UTC days. */
import { today as todayOf } from "../sync/reserve.js";
import { find, findAll, make, setAttributes, setText } from "../ui/dom.js";
import { formatDay, formatNumber, gettext, locale, pagePath } from "../ui/i18n.js";
import { reportFaults } from "../ui/notices.js";
import { cookieApi, openStore, orNobody, sendUnsentPlay } from "../ui/session.js";

const DAY_MS = 86400000;
/** What fits over a day on a phone. */
const LONGEST_WEEKDAY = 5;
/** Monday is 1 and Sunday 7. Not every browser knows a language's own. */
const WEEK_STARTS = /** @type {any} */ (new Intl.Locale(locale)).getWeekInfo?.().firstDay ?? 1;
const api = cookieApi();
const store = await openStore();
const today = todayOf(store.saved);
const firstDay = find("[data-today]").dataset.first ?? "";
const mode = /** @type {HTMLSelectElement} */ (find('[data-calendar="draw"]'));
let month = today.slice(0, 7);

/** @param {Date} day @param {Intl.DateTimeFormatOptions} parts */
const spell = (day, parts) => day.toLocaleDateString(locale, { ...parts, timeZone: "UTC" });

/** @param {Date} day @param {{date: string, won: boolean}[]} results */
function cellOf(day, results) {
  const date = day.toISOString().slice(0, 10);
  if (!date.startsWith(month)) return make("td", {});
  const number = formatNumber(day.getUTCDate());
  if (date > today) return make("td", {}, make("span", {}, number));
  const result = results.find((each) => each.date === date);
  const values = { date: formatDay(date) };
  const [className, ariaLabel] = !result
    ? ["", values.date]
    : result.won
      ? ["won", gettext("%(date)s, won", values)]
      : ["played", gettext("%(date)s, played", values)];
  const href = pagePath(`?daily=${date}&draw=${mode.value}`);
  return make(
    "td",
    {},
    make("a", { href, className, ariaLabel, ariaCurrent: date === today ? "date" : null }, number),
  );
}

async function show() {
  const asked = month;
  const answer = await orNobody(api.retry("GET", `stats/daily/?month=${month}`));
  if (asked !== month) return;
  const results = (answer?.results ?? []).filter(
    (/** @type {{draw: number}} */ { draw }) => draw === Number(mode.value),
  );
  const first = new Date(`${month}-01`);
  const start = first.getTime() - ((first.getUTCDay() + 7 - WEEK_STARTS) % 7) * DAY_MS;
  const weeks = Array.from({ length: 6 }, (_, week) =>
    [0, 1, 2, 3, 4, 5, 6].map((day) => new Date(start + (week * 7 + day) * DAY_MS)),
  ).filter((days) => days.some((day) => day.toISOString().startsWith(month)));

  const short = weeks[0].map((day) => spell(day, { weekday: "short" }));
  const weekdays = short.every((name) => name.length <= LONGEST_WEEKDAY)
    ? short
    : weeks[0].map((day) => spell(day, { weekday: "narrow" }));

  setText(find(".calendar caption"), spell(first, { month: "long", year: "numeric" }));
  find(".calendar thead").replaceChildren(
    make(
      "tr",
      {},
      ...weeks[0].map((day, at) =>
        make("th", { scope: "col", abbr: spell(day, { weekday: "long" }) }, weekdays[at]),
      ),
    ),
  );
  find(".calendar tbody").replaceChildren(
    ...weeks.map((days) => make("tr", {}, ...days.map((day) => cellOf(day, results)))),
  );
  setAttributes(find('[data-action="later"]'), {
    "aria-disabled": today.startsWith(month) ? "true" : null,
  });
  find("main").dataset.status = "ready";
}

/** @param {number} months */
const turn = (months) => () => {
  const first = new Date(`${month}-01`);
  first.setUTCMonth(first.getUTCMonth() + months);
  const date = first.toISOString().slice(0, 10);
  if (date >= firstDay && date <= today) month = date.slice(0, 7);
  return show();
};

reportFaults();
find('[data-action="earlier"]').onclick = turn(-1);
find('[data-action="later"]').onclick = turn(1);
mode.onchange = show;
// The page may come from the cache, and be days old.
setAttributes(find("[data-today]"), { datetime: today });
setText(find("[data-today]"), spell(new Date(today), { dateStyle: "long" }));
for (const link of findAll("[data-daily]"))
  setAttributes(link, { href: pagePath(`?daily=${today}&draw=${link.dataset.daily}`) });
await sendUnsentPlay(store, api);
await show();

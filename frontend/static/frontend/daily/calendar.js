/** A month of daily deals in one mode. Its dates are in no zone, so they are written as UTC's. */
import { DAY_MS } from "../sync/days.js";
import { find, make, setText } from "../ui/dom.js";
import { formatDay, formatMonth, formatNumber, gettext, locale, pagePath } from "../ui/i18n.js";

/**
 * @typedef {object} DailyResult
 * @property {string} date
 * @property {number} draw
 * @property {boolean} won
 * @property {string} game
 * @property {string} status
 * @property {number} moves
 * @property {number} elapsed_ms
 * @property {boolean} assisted
 */

/** What fits over a day on a phone. */
const LONGEST_WEEKDAY = 5;
/** Monday is 1 and Sunday 7. Not every browser knows a language's own. */
const WEEK_STARTS = /** @type {any} */ (new Intl.Locale(locale)).getWeekInfo?.().firstDay ?? 1;

/** @param {Date} day @param {Intl.DateTimeFormatOptions} parts */
export const spell = (day, parts) => day.toLocaleDateString(locale, { ...parts, timeZone: "UTC" });

/** A won deal leads to its result, and any other to the table.
 * @param {string} date @param {number} draw @param {DailyResult} [result] */
export const linkTo = (date, draw, result) =>
  pagePath(result?.won ? `games/${result.game}/` : `?daily=${date}&draw=${draw}`);

/** @param {string} month As YYYY-MM. @param {string} today @param {number} draw @param {DailyResult[]} all */
export function showCalendar(month, today, draw, all) {
  const results = all.filter((each) => each.draw === draw);

  /** @param {Date} day */
  function cellOf(day) {
    const date = day.toISOString().slice(0, 10);
    if (!date.startsWith(month)) return make("td", {});
    const number = formatNumber(day.getUTCDate());
    if (date > today) return make("td", {}, make("span", {}, number));
    const result = results.find((each) => each.date === date);
    const values = { date: formatDay(date) };
    const marks = /** @type {const} */ ([
      [result?.won, "won", gettext("%(date)s, won", values)],
      [
        all.some((each) => each.date === date && each.won),
        "won-otherwise",
        gettext("%(date)s, won in the other mode", values),
      ],
      [result, "played", gettext("%(date)s, played", values)],
    ]);
    const [, className = "", ariaLabel = values.date] = marks.find(([holds]) => holds) ?? [];
    const ariaCurrent = date === today ? "date" : null;
    return make(
      "td",
      {},
      make("a", { href: linkTo(date, draw, result), className, ariaLabel, ariaCurrent }, number),
    );
  }

  const first = new Date(`${month}-01`);
  const start = first.getTime() - ((first.getUTCDay() + 7 - WEEK_STARTS) % 7) * DAY_MS;
  const weeks = Array.from({ length: 6 }, (_, week) =>
    [0, 1, 2, 3, 4, 5, 6].map((day) => new Date(start + (week * 7 + day) * DAY_MS)),
  ).filter((days) => days.some((day) => day.toISOString().startsWith(month)));
  const short = weeks[0].map((day) => spell(day, { weekday: "short" }));
  const weekdays = short.every((name) => name.length <= LONGEST_WEEKDAY)
    ? short
    : weeks[0].map((day) => spell(day, { weekday: "narrow" }));
  const heads = weeks[0].map((day, at) =>
    make("th", { scope: "col", abbr: spell(day, { weekday: "long" }) }, weekdays[at]),
  );

  setText(find(".calendar caption"), formatMonth(month));
  find(".calendar thead").replaceChildren(make("tr", {}, ...heads));
  find(".calendar tbody").replaceChildren(
    ...weeks.map((days) => make("tr", {}, ...days.map(cellOf))),
  );
}

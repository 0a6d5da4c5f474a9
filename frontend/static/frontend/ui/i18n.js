/** Looks text up in the catalog that the page carries for its language. */

/** @type {{messages: Record<string, string | string[]>, forms: string}} */
const catalog = JSON.parse(document.getElementById("catalog")?.textContent ?? "");
const { lang, dataset } = document.documentElement;
/** Daily deals go by Gregorian days. Browsers differ on Arabic's digits, and its catalog has ours. */
export const locale = `${lang}-u-ca-gregory${lang === "ar" ? "-nu-latn" : ""}`;
const numbers = new Intl.NumberFormat(locale);

/** The header that gets the API's messages in this language. */
export const inLanguage = { "Accept-Language": lang };

/** A page's address in this language. @param {string} path With no slash before it. */
export const pagePath = (path = "") => dataset.home + path;

/** @typedef {Record<string, string | number>} Values */

/** @param {number} number */
export const formatNumber = (number) => numbers.format(number);

/** @param {string} text @param {Values} values */
function fill(text, values) {
  return text.replace(/%\((\w+)\)s/g, (_, name) => {
    const value = values[name];
    return typeof value === "number" ? formatNumber(value) : value;
  });
}

/** @param {string} text @param {Values} values */
export function gettext(text, values = {}) {
  return fill(String(catalog.messages[text] || text), values);
}

/** For a word that means different things in different places.
 * @param {string} context @param {string} text */
export const pgettext = (context, text) => String(catalog.messages[`${context}|${text}`] || text);

/** @param {string} one @param {string} many @param {number} count @param {Values} values */
export function ngettext(one, many, count, values = {}) {
  const form = Number(catalog.forms[count < 200 ? count : 100 + (count % 100)]);
  return fill(catalog.messages[one]?.[form] || (count === 1 ? one : many), { count, ...values });
}

/** As a clock shows it: 4:07, or 1:04:07. @param {number} ms */
export function formatTime(ms) {
  const total = Math.floor(ms / 1000);
  const [hours, minutes] = [Math.floor(total / 3600), Math.floor(total / 60) % 60];
  const two = (/** @type {number} */ part) => formatNumber(part).padStart(2, formatNumber(0));
  const head = hours ? `${formatNumber(hours)}:${two(minutes)}` : formatNumber(minutes);
  return `${head}:${two(total % 60)}`;
}

/** Only all and nothing are written as 100% and 0%. @param {number} share From 0 to 1. */
export function formatPercent(share) {
  const points = 100 * Math.min(share, 1 - share);
  const decimals = points > 0 && points < 0.51 ? Math.min(Math.ceil(-Math.log10(points)), 6) : 0;
  return share.toLocaleString(locale, { style: "percent", maximumFractionDigits: decimals });
}

/** @param {string} day As YYYY-MM-DD, in no time zone. */
export const formatDay = (day) =>
  new Date(day).toLocaleDateString(locale, { dateStyle: "medium", timeZone: "UTC" });

/** @param {string} month As YYYY-MM, or any day in it. */
export const formatMonth = (month) =>
  new Date(month).toLocaleDateString(locale, { month: "long", year: "numeric", timeZone: "UTC" });

/** @param {string} moment */
export const formatMoment = (moment) =>
  new Date(moment).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });

/** The list of past games, filtered, a page at a time, and the strip of recent ones. */
/** @import {Api} from "../sync/http.js" */
import { isOver } from "../sync/saved-game.js";
import { find, make } from "../ui/dom.js";
import { formatMoment, formatTime, gettext, ngettext, pagePath, pgettext } from "../ui/i18n.js";
import { KIND_NAMES, LEVEL_NAMES, modeName } from "../ui/names.js";
import { notePlace, place } from "./place.js";

/**
 * @typedef {object} Row
 * @property {string} id
 * @property {number} draw
 * @property {string | null} ended_at
 * @property {number | null} passes
 * @property {string | null} level
 * @property {string} kind
 * @property {string | null} date
 * @property {"playing" | "paused" | "won" | "abandoned"} status
 * @property {boolean} assisted
 * @property {string | null} deal_verdict
 * @property {string} started_at
 * @property {number} elapsed_ms
 * @property {number} moves
 * @property {number | null} accuracy
 */

const PAGE = 15;
const RECENT = 20;

/** @param {Row} game */
function resultOf({ status, assisted, deal_verdict: verdict }) {
  if (status === "won")
    return assisted ? gettext("Won, assisted") : pgettext("result of one game", "Won");
  if (status !== "abandoned") return gettext("In play");
  return verdict === "unwinnable" ? gettext("Unwinnable") : gettext("Not won");
}

/** @param {Row} game */
const linkTo = (game) => pagePath(isOver(game) ? `games/${game.id}/` : "");

/** The result as a shape and a color. @param {Row} game */
const badgeOf = ({ status }) => make("span", { className: `badge ${status}` });

/** @param {Row} game */
function rowOf(game) {
  const values = { mode: modeName(game), time: formatTime(game.elapsed_ms) };
  const accuracy = gettext("accuracy %(number)s", { number: game.accuracy ?? 0 });
  const parts = [
    badgeOf(game),
    make("strong", {}, resultOf(game)),
    make(
      "span",
      { className: "kind" },
      [KIND_NAMES[game.kind], LEVEL_NAMES[game.level ?? ""]].filter(Boolean).join(" · "),
    ),
    make(
      "span",
      { className: "figures" },
      ngettext(
        "%(mode)s, %(count)s move, %(time)s",
        "%(mode)s, %(count)s moves, %(time)s",
        game.moves,
        values,
      ),
      game.accuracy === null ? "" : ` · ${accuracy}`,
    ),
    make("time", { dateTime: game.started_at }, formatMoment(game.started_at)),
  ];
  return make("li", {}, make("a", { href: linkTo(game) }, ...parts));
}

/** @param {Row[]} games Newest first. */
export function showRecent(games) {
  const items = games
    .slice(0, RECENT)
    .reverse()
    .map((game) => {
      const title = `${resultOf(game)} · ${formatMoment(game.started_at)}`;
      return make(
        "li",
        {},
        make("a", { href: linkTo(game), title, ariaLabel: title }, badgeOf(game)),
      );
    });
  find('[data-stats="recent"]').replaceChildren(...items);
}

/** @param {Api} api @param {string} zone For the times in the CSV. */
export async function connectPastGames(api, zone) {
  const form = /** @type {HTMLFormElement} */ (find('[data-stats="filters"]'));
  const [list, more] = [find('[data-stats="games"]'), find('[data-action="more"]')];
  let turn = 0;
  let showMore = async () => {};
  more.onclick = () => showMore();

  /** @param {string} query @param {boolean} adds */
  async function show(query, adds) {
    const own = ++turn;
    const { results, next } = await api.retry("GET", `games/${query}`);
    if (own !== turn) return;
    /** @type {HTMLElement[]} */
    const rows = results.map(rowOf);
    list.replaceChildren(...(adds ? list.children : []), ...rows);
    find('[data-stats="none"]').hidden = list.children.length > 0;
    more.hidden = !next;
    showMore = () => show(new URL(next).search, true);
    if (adds && rows.length) find("a", rows[0]).focus();
    notePlace({ rows: list.children.length });
  }

  function filter(count = PAGE) {
    const chosen = new URLSearchParams(/** @type {any} */ (new FormData(form)));
    find('[data-stats="csv"]').setAttribute("href", `/api/v1/games/?${chosen}&format=csv&${zone}`);
    notePlace({ filters: Object.fromEntries(chosen) });
    return show(`?${chosen}&limit=${count}`, false);
  }

  for (const [name, names] of Object.entries({ kind: KIND_NAMES, level: LEVEL_NAMES }))
    find(`[name="${name}"]`, form).append(
      ...Object.entries(names).map(([value, label]) => make("option", { value }, label)),
    );
  for (const [name, value] of Object.entries(place.filters ?? {}))
    Object.assign(find(`[name="${name}"]`, form), { value });
  form.onchange = () => filter();
  await filter(Math.max(place.rows ?? 0, PAGE));
  // A page of the API holds only so many.
  while (!more.hidden && list.children.length < (place.rows ?? 0)) await showMore();
}

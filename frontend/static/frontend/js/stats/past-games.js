/** The list of past games, a page at a time. */
/** @import {Api} from "../sync/http.js" */
import { find, make } from "../ui/dom.js";
import { formatMoment, formatNumber, formatTime, gettext, pagePath, pgettext } from "../ui/i18n.js";
import { modeName } from "../ui/names.js";

/** @typedef {{id: string, draw: number, status: string, assisted: boolean, deal_verdict: string | null, started_at: string, elapsed_ms: number, moves: number}} Row */

/** @param {Row} game */
function resultOf({ status, assisted, deal_verdict: verdict }) {
  if (status === "won")
    return assisted ? gettext("Won, assisted") : pgettext("result of one game", "Won");
  if (status !== "abandoned") return gettext("In play");
  return verdict === "unwinnable" ? gettext("Unwinnable") : gettext("Not won");
}

/** @param {Row} game */
function rowOf(game) {
  const over = game.status === "won" || game.status === "abandoned";
  const cells = [
    make("a", { href: pagePath(over ? `games/${game.id}/` : "") }, formatMoment(game.started_at)),
    modeName(game.draw),
    resultOf(game),
    formatTime(game.elapsed_ms),
    formatNumber(game.moves),
  ];
  return make("tr", {}, ...cells.map((cell) => make("td", {}, cell)));
}

/** Adds a page to the list, and gives its rows. @param {Api} api */
export async function showPastGames(api, query = "?limit=15") {
  const { results, next } = await api.retry("GET", `games/${query}`);
  /** @type {HTMLElement[]} */
  const rows = results.map(rowOf);
  find('[data-stats="games"]').append(...rows);
  const more = find('[data-action="more"]');
  more.hidden = !next;
  more.onclick = async () => {
    more.onclick = null;
    const [first] = await showPastGames(api, new URL(next).search);
    if (first) find("a", first).focus();
  };
  return rows;
}

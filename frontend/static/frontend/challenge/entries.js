/** A challenge and its entries, in a player's words. */
import { make } from "../ui/dom.js";
import { formatNumber, formatTime, gettext, ngettext, pagePath } from "../ui/i18n.js";
import { LEVEL_NAMES, modeName } from "../ui/names.js";

/**
 * @typedef {object} Entry
 * @property {string} id
 * @property {string} name
 * @property {boolean} you
 * @property {boolean} host
 * @property {boolean} bot
 * @property {"waiting" | "playing" | "won" | "gave_up"} status
 * @property {number} cards_up
 * @property {number} moves
 * @property {number} undos
 * @property {number} elapsed_ms
 * @property {number} rank
 * @property {boolean} played_before
 * @property {number | null} namesake
 * @property {boolean} can_start
 * @property {boolean | null} present
 *
 * @typedef {object} Challenge
 * @property {string} id
 * @property {number} draw
 * @property {number | null} passes
 * @property {string | null} level
 * @property {"together" | "anytime"} start
 * @property {string} created_at
 * @property {string | null} starts_at
 * @property {string} closes_at
 * @property {string | null} rematch
 * @property {string} now
 * @property {Entry[]} entries
 */

/** @param {string} id */
export const challengePath = (id) => pagePath(`challenges/${id}/`);

/** @param {Challenge} challenge */
export const ownEntry = ({ entries }) => entries.find(({ you }) => you);

/** @param {Entry | undefined} entry */
export const hasEnded = (entry) => entry?.status === "won" || entry?.status === "gave_up";

/** @param {Challenge} challenge */
export const isClosed = ({ now, closes_at: closesAt }) => Date.parse(now) >= Date.parse(closesAt);

/** @param {Challenge} challenge */
export const rulesOf = (challenge) =>
  [modeName(challenge), LEVEL_NAMES[challenge.level ?? ""]].filter(Boolean).join(" · ");

/** Entrants of one name are numbered. @param {Entry} entry */
export const shownName = ({ name, namesake }) =>
  namesake ? `${name} (${formatNumber(namesake)})` : name;

/** For a sentence, so that a name's own direction cannot reorder the words around it. @param {Entry} entry */
export const nameOf = (entry) => `\u2068${shownName(entry)}\u2069`;

/** @param {Entry} entry */
export function resultOf({ status, cards_up: cards, elapsed_ms: time }) {
  if (status === "won") return gettext("Won in %(time)s", { time: formatTime(time) });
  if (status === "waiting") return gettext("Not started");
  return status === "playing"
    ? ngettext("%(count)s card up", "%(count)s cards up", cards)
    : ngettext("Stopped with %(count)s card up", "Stopped with %(count)s cards up", cards);
}

/** @param {Entry} entry */
export function barOf({ cards_up: cards, status }) {
  const bar = make("span", { className: `race-bar ${status}` });
  bar.style.setProperty("--share", String(cards / 52));
  return bar;
}

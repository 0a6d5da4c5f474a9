/** Today's two deals: how the player stands, and how everyone did. */
/** @import {DailyResult} from "./calendar.js" */
import { isOver } from "../sync/saved-game.js";
import { find, findAll, setAttributes, setText } from "../ui/dom.js";
import { formatNumber, formatPercent, formatTime, gettext, ngettext } from "../ui/i18n.js";
import { playDailyLabel } from "../ui/names.js";
import { linkTo } from "./calendar.js";

/** @typedef {{draw: number, played: number, won: number, time_ms: {value: number, count: number}[]}} Tries */

/** Its state in words, and the words on its button. @param {number} draw @param {DailyResult} [result] */
function wordsFor(draw, result) {
  if (!result) return [gettext("Not played yet"), playDailyLabel(draw)];
  const { won, assisted, moves, elapsed_ms: elapsed } = result;
  if (won) {
    const state = assisted
      ? gettext("Won, assisted")
      : ngettext(
          "Won in %(time)s with %(count)s move",
          "Won in %(time)s with %(count)s moves",
          moves,
          { time: formatTime(elapsed) },
        );
    return [state, gettext("See your result")];
  }
  return isOver(/** @type {any} */ (result))
    ? [gettext("Not won"), gettext("Try again")]
    : [gettext("In play"), gettext("Continue")];
}

/** @param {string} today @param {{results: DailyResult[], day_streak?: number, best_day_streak?: number}} mine
 * @param {number} usual The player's mode. Its deal is the main button until it is won. */
export function showToday(today, mine, usual) {
  const resultIn = (/** @type {number} */ draw) =>
    mine.results.find((each) => each.date === today && each.draw === draw);
  const main = [usual, 4 - usual].find((draw) => !resultIn(draw)?.won) ?? usual;
  for (const panel of findAll("[data-deal-of]")) {
    const draw = Number(panel.dataset.dealOf);
    const result = resultIn(draw);
    const [state, action] = wordsFor(draw, result);
    panel.classList.toggle("won", Boolean(result?.won));
    setText(find(".state", panel), state);
    const link = find("a", panel);
    link.classList.toggle("primary", draw === main);
    setText(link, action);
    setAttributes(link, { href: linkTo(today, draw, result) });
  }
  for (const name of /** @type {const} */ (["day_streak", "best_day_streak"]))
    setText(find(`[data-figure="${name}"]`), formatNumber(mine[name] ?? 0));
}

/** @param {Tries[]} all */
export function showEveryone(all) {
  for (const panel of findAll("[data-deal-of]")) {
    const tries = all.find(({ draw }) => draw === Number(panel.dataset.dealOf));
    setText(
      find(".everyone", panel),
      tries?.played ? describe(tries) : gettext("Nobody has tried it yet."),
    );
  }
}

/** @param {Tries} tries */
function describe({ played, won, time_ms: times }) {
  const share = { share: formatPercent(won / played) };
  const sentence = ngettext(
    "%(count)s player so far, and %(share)s won at the first try.",
    "%(count)s players so far, and %(share)s won at the first try.",
    played,
    share,
  );
  let rest = times.reduce((sum, { count }) => sum + count, 0) / 2;
  const middle = times.find(({ count }) => (rest -= count) <= 0);
  if (!middle?.value) return sentence;
  const typical = gettext("A typical win took about %(time)s.", { time: formatTime(middle.value) });
  return `${sentence} ${typical}`;
}

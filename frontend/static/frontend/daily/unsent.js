/** The daily deals that this browser has played, over what the server last said of them. */
/** @import {Saved} from "../sync/saved.js" */
/** @import {DailyResult} from "./calendar.js" */

/** As the server's, a day's result is its first win, or else its latest try.
 * @param {DailyResult[]} results @param {Saved} saved @returns {DailyResult[]} */
export function withUnsent(results, { games }) {
  let all = results;
  for (const { id, date, draw, status, cursor, elapsed, assisted, startedAt } of games) {
    const isSame = (/** @type {DailyResult} */ each) => each.date === date && each.draw === draw;
    if (!date || !startedAt || all.find(isSame)?.won) continue;
    const won = status === "won";
    const own = { date, draw, won, game: id, status, moves: cursor, elapsed_ms: elapsed, assisted };
    all = [...all.filter((each) => !isSame(each)), own];
  }
  return all;
}

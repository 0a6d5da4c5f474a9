/** What a browser keeps. Players' browsers hold this form, so a change to it must still read it. */
/** @import {GameRecord} from "./http.js" */
/** @import {RecentGame} from "./recent.js" */
/** @import {SetAside} from "./set-aside.js" */
/** @import {SavedGame} from "./saved-game.js" */

/**
 * @typedef {Record<string, any>} Options
 * @typedef {{draw: number, passes?: number | null, level?: string | null, deal: number, date?: string}} HeldDeal
 * @typedef {"erased" | "lost" | "unknown" | "refused" | "elsewhere" | "apart" | "joined" | "moved"} Notice
 *
 * @typedef {object} Practice
 * @property {{day: string, language: string, drills: any[], results: Record<string, boolean>} | null} round The latest that was begun.
 * @property {any[]} upcoming The server's choice of drills for the next rounds.
 * @property {Record<string, any> | null} habit The one that they work on most.
 * @property {Record<string, number>} missed When each drill that is to come back was missed.
 * @property {string[]} unsentMisses
 *
 * @typedef {object} Saved
 * @property {1} format
 * @property {string} epoch New each time that the value starts from nothing.
 * @property {number} revision
 * @property {[string, number][]} writes The latest of each recent tab's changes that this holds.
 * @property {string | null} device The credential that these games were played under.
 * @property {string | null} database The one that knows that credential.
 * @property {number} reportedAt When the server last took play from this device, by its own word.
 * @property {{offset: number, latest: number}} time On the server's clock.
 * @property {SavedGame[]} games The last is on the table. The others have ended, and wait to be sent.
 * @property {GameRecord | null} conflict The server's game, while the player has to choose.
 * @property {RecentGame[]} recent Games that the server has confirmed, oldest first.
 * @property {{game: SavedGame, reason: string}[]} refused Games that the server will not take.
 * @property {SetAside[]} setAside What this browser played as other players, or on other databases.
 * @property {Notice | null} notice What has become of a game, until the player has been told.
 * @property {boolean} [leaving] The player has asked to move this browser alone to another player.
 * @property {boolean} [recoveryOffered]
 * @property {Options} options
 * @property {Options} unsentOptions
 * @property {Record<string, any> | null} results
 * @property {Record<string, number>} [banks] Each mode's Vegas bank, without the game on the table.
 * @property {string} [name] The latest that the player typed for a challenge.
 * @property {number} [news] How many results and rematches in their challenges are new.
 * @property {Record<string, any> | null} daily This month's daily deals, as stats/daily/ gave them.
 * @property {{solved: string[], unsent: string[], open: number, mistakes: any[]}} drills `open` counts the player's own mistakes that wait, and `mistakes` has the latest.
 * @property {Practice} practice
 * @property {{winnable: HeldDeal[], daily: HeldDeal[], used: number[]}} reserve
 */

/** @returns {Saved} */
export const nothingSaved = () => ({
  format: 1,
  epoch: "",
  revision: 0,
  writes: [],
  device: null,
  database: null,
  reportedAt: 0,
  time: { offset: 0, latest: 0 },
  games: [],
  conflict: null,
  recent: [],
  refused: [],
  setAside: [],
  notice: null,
  options: {},
  unsentOptions: {},
  results: null,
  banks: {},
  daily: null,
  drills: { solved: [], unsent: [], open: 0, mistakes: [] },
  practice: { round: null, upcoming: [], habit: null, missed: {}, unsentMisses: [] },
  reserve: { winnable: [], daily: [], used: [] },
});

/** The server's time, as well as this device can tell. It never runs back. @param {Saved} saved */
export const serverNow = ({ time }) => Math.max(Date.now() + time.offset, time.latest);

/** The time of something that happens now, which is later than the last whatever the clock says.
 * @param {Saved} saved @param {number} earliest */
export const stamp = (saved, earliest = 0) =>
  (saved.time.latest = Math.max(serverNow(saved), saved.time.latest + 1, earliest));

/** @param {Saved} saved @param {SavedGame} game @param {"won" | "abandoned"} status */
export function endGame(saved, game, status) {
  const endedAt = stamp(saved, Math.ceil((game.startedAt ?? 0) + game.elapsed));
  Object.assign(game, { status, endedAt });
}

/** @param {Saved} saved @param {string} now The server's word. */
export function setTime({ time }, now) {
  time.latest = Date.parse(now);
  time.offset = time.latest - Date.now();
}

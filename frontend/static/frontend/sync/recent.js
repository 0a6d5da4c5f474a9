/** The latest games that the server has confirmed, kept to make up for a restored backup. */
/** @import {Saved} from "./saved.js" */
/** @import {SavedGame} from "./saved-game.js" */
import { continues } from "../engine/line.js";
import { isOver, originOf, played } from "./saved-game.js";

const MAX_GAMES = 50;
/** Fifty games of ordinary length take a tenth of this. */
const MAX_CHARACTERS = 300_000;

/** Its line is one string, since the whole saved value is copied at every move.
 * @typedef {Omit<SavedGame, "line" | "base" | "request" | "replaces" | "notes"> & {moves: string, reportedAt: number}} RecentGame */

/** A game leaves the table or the outbox. @param {Saved} saved @param {SavedGame} game */
export function keepRecent(saved, game) {
  if (!game.startedAt) return;
  const unneeded = {
    line: undefined,
    base: undefined,
    request: undefined,
    replaces: undefined,
    notes: undefined,
  };
  const kept = {
    ...game,
    ...unneeded,
    lostVersion: game.base?.version,
    moves: game.line.join(" "),
    reportedAt: saved.reportedAt,
  };
  saved.recent = trimmed([...saved.recent, kept]);
}

/** Another copy of a game, as from a file, may have a line of its own, which must not go with it.
 * @param {RecentGame} game @param {RecentGame | SavedGame} later */
export function isReplacedBy(game, later) {
  if (originOf(game) !== originOf(later)) return false;
  const newer = "moves" in later ? revived(later) : later;
  return game.id === later.id || continues(played(newer), played(revived(game)));
}

/** Each game once, as it was last seen. @param {RecentGame[]} games */
export function trimmed(games) {
  const once = games.filter(
    (game, at) => !games.slice(at + 1).some((later) => isReplacedBy(game, later)),
  );
  const kept = once.slice(-MAX_GAMES);
  while (kept.reduce((sum, { moves }) => sum + moves.length, 0) > MAX_CHARACTERS) kept.shift();
  return kept;
}

/** One that was in play when it was last seen has been left since.
 * @param {RecentGame} game @returns {SavedGame} */
export function revived({ moves, reportedAt, ...game }) {
  const ending = isOver(game)
    ? {}
    : {
        status: /** @type {const} */ ("abandoned"),
        endedAt: Math.max(reportedAt, (game.startedAt ?? 0) + game.elapsed),
      };
  const line = moves ? moves.split(" ") : [];
  return { ...game, ...ending, line, base: null, request: null, replaces: null, notes: {} };
}

/** When the server last took a report that it still has, if it has lost a later one.
 * @param {number} reportedAt This device's latest. @param {number[]} reports The server's latest. */
export const lostSince = (reportedAt, reports) =>
  reports.includes(reportedAt) ? null : (reports.findLast((at) => at < reportedAt) ?? null);

/** The server has lost what it was told since then, so nothing that it confirmed can be relied on.
 * @param {Pick<Saved, "games" | "recent">} held @param {number} since */
export function sendAgain(held, since) {
  const isInOutbox = (/** @type {RecentGame} */ game) =>
    held.games.some((each) => isReplacedBy(game, each));
  const lost = held.recent.filter((game) => game.reportedAt >= since && !isInOutbox(game));
  held.recent = held.recent.filter(({ reportedAt }) => reportedAt < since);
  held.games = [...lost.map(revived), ...held.games];
  for (const game of held.games) {
    const lostVersion = game.base?.version ?? game.lostVersion;
    Object.assign(game, { base: null, request: null, aside: false, late: true, lostVersion });
  }
}

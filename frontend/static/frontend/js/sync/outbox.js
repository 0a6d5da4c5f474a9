/** What the server has yet to hear, oldest game first, and the request that tells it. */
/** @import {Snapshot} from "./http.js" */
/** @import {Saved} from "./saved.js" */
/** @import {Base, SavedGame} from "./saved-game.js" */
import { isSameLine, sharedLength } from "../engine/line.js";
import { isOver, isUnsent, played, takeMarks } from "./saved-game.js";
import { serverNow } from "./saved.js";

const MAX_MOVES_A_REQUEST = 1000;

/** @typedef {{id: string, tab: string, running: boolean}} Sender */

/** @param {Saved} saved */
export const hasUnsentGames = ({ games }) => games.some(isUnsent);

/** Whether anything that counts is still only here. An untouched deal does not. @param {Saved} saved */
export const hasUnsentPlay = ({ games }) => games.some((game) => game.startedAt && isUnsent(game));

/** Whether the next request holds only moves, which may wait for the server's pace. @param {Saved} saved */
export function canWait({ games: [game] }) {
  const { base, line, status, request, challenge } = game;
  if (!base || request || challenge || status !== base.status) return false;
  return base.line.length > 0 && line.length - base.line.length < MAX_MOVES_A_REQUEST;
}

/** Forget the ended games that the server has, or that were never touched. @param {Saved} saved */
export function tidy({ games }) {
  for (let at = 0; at < games.length - 1; at++) {
    const { id, base, request, startedAt, aside, replaces } = games[at];
    if (request || (startedAt && isUnsent(games[at]))) continue;
    games[at + 1].replaces =
      base && !aside ? { id, version: base.version, played: played(base) } : replaces;
    games.splice(at--, 1);
  }
}

/** The change from what the server has to what is here. With no change, it is a heartbeat.
 * @param {Saved} saved @param {SavedGame} game @param {Sender} sender */
export function requestFor(saved, game, { id, tab, running }) {
  const { base } = game;
  const keep = sharedLength(game.line, base?.line ?? []);
  const line = game.line.slice(0, keep + MAX_MOVES_A_REQUEST);
  const cursor = Math.min(game.cursor, line.length);
  const isWhole = line.length === game.line.length;
  const status = isWhole || base?.status === "abandoned" ? game.status : "playing";
  const [dealtAt, startedAt, endedAt] = timesOf(saved, game);
  const body = {
    request_id: id,
    device: saved.device,
    ...(base ? { version: base.version } : { start: startOf(game, dealtAt) }),
    keep,
    moves: line.slice(keep).join(" "),
    cursor,
    status: status === "won" ? "playing" : status,
    elapsed_ms: Math.round(game.elapsed),
    running: running && game === saved.games.at(-1),
    tab,
    hints: game.hints ?? 0,
    undos: game.undos ?? 0,
    ...(game.startedAt && { started_at: startedAt }),
    ...(isOver({ status }) && { ended_at: endedAt }),
  };
  const before = base ?? { version: 0, line: [], cursor: 0, status: "playing" };
  // Leaving a game is no change to it until the next one replaces it.
  const switched = status !== before.status && status !== "abandoned";
  const moved = cursor !== before.cursor || !isSameLine(line, before.line);
  /** @type {Base} */
  const after = { version: before.version + Number(moved || switched), line, cursor, status };
  return { body, after };
}

/** @param {SavedGame} game @param {string} dealtAt */
function startOf(game, dealtAt) {
  const { draw, passes, kind, deal, deck, date, replaces } = game;
  return {
    draw,
    ...(passes && { passes }),
    kind,
    ...(deal === null ? { deck } : { deal }),
    ...(kind === "daily" && { date }),
    dealt_at: dealtAt,
    replaces: replaces && { id: replaces.id, version: replaces.version },
    ended: isOver(game),
  };
}

/** A device's clock may have been wrong or been changed, and that must not cost a game.
 * @param {Saved} saved @param {SavedGame} game */
function timesOf(saved, { base, dealtAt, startedAt, endedAt, elapsed }) {
  const now = serverNow(saved);
  const began = Math.min(startedAt ?? now, now - elapsed);
  const dealt = Math.max(
    base && dealtAt <= now ? dealtAt : Math.min(dealtAt, began),
    saved.time.earliest,
  );
  const started = Math.max(dealt, began);
  const ended = Math.max(started, Math.min(endedAt ?? now, now));
  return [dealt, started, ended].map((time) => new Date(time).toISOString());
}

/** @param {Saved} saved @param {string} requestId @param {{game: Snapshot, current: boolean}} reply */
export function acknowledge(saved, requestId, reply) {
  const game = saved.games.find(({ request }) => request?.body.request_id === requestId);
  if (!game?.request) return;
  game.base = game.request.after;
  // From now on, the server holds later times to the one that it was given.
  if (game.request.body.start) game.dealtAt = Date.parse(game.request.body.start.dealt_at);
  game.request = null;
  game.aside ||= !reply.current;
  takeMarks(game, reply.game);
  if (game.base.status === "won") game.elapsed = reply.game.clock.elapsed_ms;
  tidy(saved);
}

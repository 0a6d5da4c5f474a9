/** What the server has yet to hear, oldest game first, and the request that tells it. */
/** @import {Snapshot} from "./http.js" */
/** @import {Saved} from "./saved.js" */
/** @import {Base, SavedGame} from "./saved-game.js" */
import { isSameLine, sharedLength } from "../engine/line.js";
import { formatPosition } from "../engine/notation.js";
import { rulesetOf } from "../engine/ruleset.js";
import { keepRecent } from "./recent.js";
import {
  countsOf,
  isOver,
  isUnsent,
  originOf,
  played,
  positionOf,
  takeMarks,
} from "./saved-game.js";
import { serverNow } from "./saved.js";

const MAX_MOVES_A_REQUEST = 1000;

/** @typedef {{id: string, tab: string, running: boolean}} Sender */

/** @param {Saved} saved */
export const hasUnsentGames = ({ games }) => games.some(isUnsent);

/** Whether anything that counts is still only here. An untouched deal does not.
 * @param {{games: SavedGame[]}} held */
export const hasUnsentPlay = ({ games }) => games.some((game) => game.startedAt && isUnsent(game));

/** Whether the next request holds only moves, which may wait for the server's pace. @param {Saved} saved */
export function canWait({ games: [game] }) {
  const { base, line, status, request, challenge } = game;
  if (!base || request || challenge || status !== base.status) return false;
  return base.line.length > 0 && line.length - base.line.length < MAX_MOVES_A_REQUEST;
}

/** Take out the ended games that the server has, or that were never touched. @param {Saved} saved */
export function tidy(saved) {
  const { games } = saved;
  for (let at = 0; at < games.length - 1; at++)
    if (!games[at].request && !(games[at].startedAt && isUnsent(games[at]))) takeOut(saved, at--);
}

/** The game after it takes over its place among the server's. @param {Saved} saved @param {number} at */
export function takeOut(saved, at) {
  const [game] = saved.games.splice(at, 1);
  const { id, base, aside } = game;
  const next = saved.games[at];
  if (base) keepRecent(saved, game);
  if (!next) return;
  const left = base && !aside ? { id, version: base.version, played: played(base) } : game.replaces;
  next.replaces = left ?? next.replaces;
}

/** The change from what the server has to what is here. With no change, it is a heartbeat.
 * @param {Saved} saved @param {SavedGame} game @param {Sender} sender */
export function requestFor(saved, game, { id, tab, running }) {
  const { base } = game;
  const keep = sharedLength(game.line, base?.line ?? []);
  const line = game.line.slice(0, keep + MAX_MOVES_A_REQUEST);
  const cursor = Math.min(game.cursor, line.length);
  const isWhole = line.length === game.line.length;
  const status = isWhole ? game.status : "playing";
  const [dealtAt, startedAt, endedAt] = timesOf(saved, game);
  const body = {
    request_id: id,
    ...(base ? { version: base.version } : { start: startOf(game, dealtAt) }),
    ...(base?.status === "abandoned" && { reopen: placeOf(game) }),
    keep,
    moves: line.slice(keep).join(" "),
    cursor,
    status: status === "won" ? "playing" : status,
    elapsed_ms: Math.round(game.elapsed),
    running: running && game === saved.games.at(-1),
    tab,
    ...countsOf(game),
    ...(game.assisted && { assisted: true }),
    ...(game.ownClock && { own_clock: true }),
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

/** What the server must hold for a request to apply, where it was dealt, and which of its moves were advised.
 * These are added as it is sent, so that an earlier release can still take a request that is kept.
 * @param {Saved} saved */
export const termsOf = ({ device, reportedAt, games: [game] }) => ({
  device,
  reported_at: reportedAt,
  // After a restore, the same version can be that of other moves.
  ...(game.base && { position: formatPosition(positionOf({ ...game, ...game.base })) }),
  ...(game.zone && !game.base && { tz: game.zone }),
  ...(game.advised && { advised: advisedIn(game) }),
});

/** The numbers of the unsent moves that were advised, on either of two columns that fit.
 * @param {SavedGame} game */
function advisedIn({ advised = "", line, base }) {
  const marks = new Set(advised.split(" ").map((mark) => mark.split(">t")[0]));
  const sent = sharedLength(line, base?.line ?? []);
  const numbers = line.map((_, at) => at + 1).slice(sent, sent + MAX_MOVES_A_REQUEST);
  return numbers.filter((number) => marks.has(`${number}:${line[number - 1].split(">t")[0]}`));
}

/** @param {SavedGame} game @param {string} dealtAt */
function startOf(game, dealtAt) {
  const { kind, deal, deck, date, after } = game;
  return {
    ...rulesetOf(game),
    kind,
    ...(deal === null ? { deck } : { deal }),
    ...(kind === "daily" && { date }),
    dealt_at: dealtAt,
    ...placeOf(game),
    ...(game.late && { beside: true }),
    ...(originOf(game) !== game.id && { origin: originOf(game) }),
    ...(after && { after }),
  };
}

/** @param {SavedGame} game */
const placeOf = (game) => ({
  replaces: game.replaces && { id: game.replaces.id, version: game.replaces.version },
  ended: isOver(game),
});

/** With room for its time, which a changed clock must not shorten. The server moves any that cannot be true.
 * @param {Saved} saved @param {SavedGame} game */
function timesOf(saved, { dealtAt, startedAt, endedAt, elapsed }) {
  const ended = endedAt ?? serverNow(saved);
  const started = Math.min(startedAt ?? ended, Math.max(ended, serverNow(saved)) - elapsed);
  return [Math.min(dealtAt, started), started, ended].map((time) => new Date(time).toISOString());
}

/** @param {Saved} saved @param {string} requestId
 * @param {{game: Snapshot, current: boolean, now: string} & StoredTimes} reply */
export function acknowledge(saved, requestId, reply) {
  const game = saved.games.find(({ request }) => request?.body.request_id === requestId);
  if (!game?.request) return;
  game.base = game.request.after;
  game.request = null;
  game.ownClock = false;
  game.aside ||= !reply.current;
  if (!isOver(game)) game.late = false;
  takeMarks(game, reply.game);
  takeTimes(game, reply);
  if (game.base.status === "won") game.elapsed = reply.game.clock.elapsed_ms;
  tidy(saved);
}

/** @typedef {{dealt_at: string, started_at: string | null, ended_at: string | null}} StoredTimes */

/** The server may have moved a wrong clock's times. With those, the game keeps its place if it is sent again.
 * @param {SavedGame} game @param {StoredTimes & {now: string}} stored */
function takeTimes(game, stored) {
  game.dealtAt = Date.parse(stored.dealt_at);
  if (stored.started_at) game.startedAt = Date.parse(stored.started_at);
  if (game.endedAt)
    game.endedAt = stored.ended_at
      ? Date.parse(stored.ended_at)
      : Math.min(game.endedAt, Date.parse(stored.now));
}

/** What becomes of this device's oldest unsent game when the server's is not what it expected.
 * docs/playing.md has the cases as players meet them. */
/** @import {GameRecord} from "./http.js" */
/** @import {Saved} from "./saved.js" */
/** @import {Progress, SavedGame} from "./saved-game.js" */
import { continues, isSameLine } from "../engine/line.js";
import { tidy } from "./outbox.js";
import {
  baseOf,
  fromRecord,
  isOver,
  isSameProgress,
  isUnsent,
  played,
  takeMarks,
} from "./saved-game.js";

/** @type {Progress} */
const UNTOUCHED = { line: [], cursor: 0, status: "playing" };

/** Put the server's game on the table, in place of the one that is there.
 * @param {Saved} saved @param {GameRecord} record */
export function adopt(saved, record) {
  const [before, game] = [saved.games.at(-1), fromRecord(record)];
  if (before?.id === game.id) {
    Object.assign(game, { key: before.key, notes: before.notes });
    game.hints = Math.max(record.hints, before.hints ?? 0);
    game.undos = Math.max(record.undos, before.undos ?? 0);
    if (!isOver(game)) game.elapsed = Math.max(game.elapsed, before.elapsed);
  }
  saved.games = [game];
  saved.conflict = null;
}

/** @param {Saved} saved
 * @param {GameRecord | null} own The server's copy of the game, if it has one.
 * @param {GameRecord | null} current @param {string} spareId For a game of its own. */
export function reconcile(saved, own, current, spareId) {
  const [game] = saved.games;
  const sent = game.request?.after;
  game.request = null;
  if (!own) return game.base ? (game.base = null) : meetGameInPlay(saved, current);

  const stored = baseOf(own);
  const arrived = sent && isSameLine(played(sent), played(stored));
  // A server that is behind us has been restored from a backup.
  const known = game.base && game.base.version <= stored.version ? game.base : UNTOUCHED;
  const base = arrived ? sent : known;
  const [mine, theirs] = [played(game), played(stored)];
  const iMoved = !isSameLine(mine, played(base));
  const theyMoved = !isSameLine(theirs, played(base));
  const nothingToLose = !iMoved || continues(theirs, mine);

  if (isOver(stored)) {
    const bothLeft = stored.status === "abandoned" && game.status === "abandoned" && own.started_at;
    if (nothingToLose && (game.status !== "won" || stored.status === "won"))
      giveWay(saved, saved.games.length > 1 ? null : current);
    else if (bothLeft && continues(mine, theirs)) rebase(game, own, true);
    else if (isOver(game) || !current) fork(game, spareId);
    else saved.conflict = current;
  } else if (game.status === "won") rebase(game, own, false);
  else if (!theyMoved) {
    if (!isOver(game) && isSameProgress(game, base)) adopt(saved, own);
    else rebase(game, own, false);
  } else if (nothingToLose) giveWay(saved, own);
  else if (continues(mine, theirs)) rebase(game, own, isOver(game));
  else if (isOver(game)) fork(game, spareId);
  else saved.conflict = own;
  tidy(saved);
}

/** Settle a conflict as the player has chosen.
 * @param {Saved} saved @param {"here" | "there"} choice @param {string} spareId */
export function choose(saved, choice, spareId) {
  const {
    conflict,
    games: [game],
  } = saved;
  if (!conflict) return;
  saved.conflict = null;
  if (choice === "there") return adopt(saved, conflict);
  if (conflict.game.id === game.id && !isOver(conflict.game)) return rebase(game, conflict, false);
  if (game.base) fork(game, spareId);
  replace(game, conflict);
}

/** Follow the server, unless there is something here to lose.
 * @param {Saved} saved @param {GameRecord} current */
export function follow(saved, current) {
  if (!saved.games.some((game) => (game.aside && game.status === "won") || isUnsent(game)))
    adopt(saved, current);
}

/** A new game has been refused. @param {Saved} saved @param {GameRecord | null} current */
function meetGameInPlay(saved, current) {
  const [game] = saved.games;
  if (!current || isOver(current.game) || isOver(game)) return;
  const { replaces } = game;
  const wasLeft = replaces?.id === current.game.id;
  if (wasLeft && isSameLine(replaces.played, played(baseOf(current)))) replace(game, current);
  else if (game.startedAt) saved.conflict = current;
  else adopt(saved, current);
}

/** Nothing here is lost by taking the server's word. @param {Saved} saved @param {GameRecord | null} record */
function giveWay(saved, record) {
  if (saved.games.length === 1 && record) adopt(saved, record);
  else saved.games.shift();
}

/** Keep this device's line, as a change to what the server has now.
 * @param {SavedGame} game @param {GameRecord} own @param {boolean} aside */
function rebase(game, own, aside) {
  game.base = baseOf(own);
  game.aside = aside;
  game.elapsed = Math.max(game.elapsed, own.elapsed_ms);
  takeMarks(game, own.game);
}

/** Store it as a game of its own, on the same deal. @param {SavedGame} game @param {string} id */
function fork(game, id) {
  Object.assign(game, { id, base: null, request: null, replaces: null, aside: false });
}

/** @param {SavedGame} game @param {GameRecord} record */
function replace(game, record) {
  const { id, version } = record.game;
  game.replaces = { id, version, played: played(baseOf(record)) };
}

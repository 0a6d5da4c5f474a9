/** What becomes of this device's oldest unsent game when the server's is not what it expected.
 * No move is dropped unless the player chooses against it, and the game counts once.
 * docs/playing.md has the cases as players meet them. */
/** @import {GameRecord} from "./http.js" */
/** @import {Saved} from "./saved.js" */
/** @import {Progress, SavedGame} from "./saved-game.js" */
import { continues, isSameLine } from "../engine/line.js";
import { sideLineId } from "./ids.js";
import { takeOut, tidy } from "./outbox.js";
import { keepRecent, sendAgain } from "./recent.js";
import {
  baseOf,
  countsOf,
  fromRecord,
  isAtStake,
  isOver,
  isSameProgress,
  isUnsent,
  originOf,
  played,
  takeMarks,
} from "./saved-game.js";
import { endGame } from "./saved.js";

/** @type {Progress} */
const UNTOUCHED = { line: [], cursor: 0, status: "playing" };

/** @param {Saved} saved
 * @param {GameRecord | null} own The server's copy of the game, if it has one.
 * @param {GameRecord | null} current */
export function reconcile(saved, own, current) {
  const [game] = saved.games;
  const sent = game.request?.after;
  game.request = saved.conflict = null;
  if (own) meetCopy(saved, own, current, sent);
  else if (game.base) sendAgain(saved, saved.reportedAt);
  else meetGameInPlay(saved, current);
  tidy(saved);
}

/** Settle a conflict as the player has chosen. @param {Saved} saved @param {"here" | "there"} choice */
export function choose(saved, choice) {
  const {
    conflict,
    games: [game],
  } = saved;
  if (!conflict) return;
  saved.conflict = null;
  const isSameGame = conflict.origin === originOf(game);
  if (choice === "here") return isSameGame ? rebase(game, conflict) : replace(game, conflict);
  if (isSameGame) return adopt(saved, conflict);
  endGame(saved, game, "abandoned");
  Object.assign(game, { aside: true, late: true, replaces: null });
  saved.games.push(fromRecord(conflict));
  tidy(saved);
}

/** Follow the server, unless there is something here to lose.
 * @param {Saved} saved @param {GameRecord} current */
export function follow(saved, current) {
  if (!saved.games.some((game) => (game.aside && game.status === "won") || isUnsent(game)))
    giveTable(saved, current);
}

/** @param {Saved} saved @param {GameRecord} own @param {GameRecord | null} current
 * @param {Progress | undefined} sent What the refused request would have made of it. */
function meetCopy(saved, own, current, sent) {
  const [game] = saved.games;
  const stored = baseOf(own);
  const [mine, theirs] = [played(game), played(stored)];
  const known = game.id === own.game.id && game.base && game.base.version <= stored.version;
  const arrived = [sent, game].find((each) => each && isSameLine(played(each), theirs));
  const base = arrived ?? (known && game.base ? game.base : UNTOUCHED);
  const theyMoved = !isSameLine(theirs, played(base));
  const isStarted = own.started_at || !game.startedAt;
  const iAddNothing = isStarted && (isSameLine(mine, played(base)) || continues(theirs, mine));
  const theyAddNothing = !theyMoved || continues(mine, theirs);
  Object.assign(game, { id: own.game.id, origin: own.origin });

  if (isOver(stored) && iAddNothing) return giveWay(saved, own, current);
  if (stored.status === "won") return keepMineApart(saved);
  // After a restore, the server's line is likely one that this device has since taken back.
  const isOutdated = !game.base && stored.version < (game.lostVersion ?? 0) && !iAddNothing;
  if (game.status === "won" || (isOutdated && !isOver(stored))) {
    if (!theyAddNothing) keepTheirsApart(saved, own);
    return rebase(game, own);
  }
  if (stored.status === "abandoned") {
    if (isOver(game)) return theyAddNothing ? rebase(game, own) : keepMineApart(saved);
    if (current && !isOver(current.game) && !mayReplace(game, current)) {
      if (!known) game.base = null; // its version is another copy's, and could match by chance
      return void (saved.conflict = current);
    }
    if (!theyAddNothing) keepTheirsApart(saved, own);
    if (current) replace(game, current);
    return rebase(game, own);
  }
  if (!theyMoved) {
    const isUnchanged = !isOver(game) && game.base && isSameProgress(game, game.base);
    return isUnchanged ? adopt(saved, own) : rebase(game, own);
  }
  if (iAddNothing) return giveWay(saved, own, own);
  if (theyAddNothing) {
    rebase(game, own);
    return void (game.aside = isOver(game) && !game.late); // the other device is still playing it
  }
  if (isOver(game)) keepMineApart(saved);
  else saved.conflict = own;
}

/** A new game has been refused. @param {Saved} saved @param {GameRecord | null} current */
function meetGameInPlay(saved, current) {
  const [game] = saved.games;
  if (!current || isOver(current.game) || isOver(game)) return;
  if (mayReplace(game, current)) replace(game, current);
  else if (game.startedAt) saved.conflict = current;
  else adopt(saved, current);
}

/** Whether the player has left that game, as it stands, for this one.
 * @param {SavedGame} game @param {GameRecord} current */
const mayReplace = ({ replaces }, current) =>
  replaces?.id === current.game.id && isSameLine(replaces.played, played(baseOf(current)));

/** @param {SavedGame} game @param {GameRecord} record */
function replace(game, record) {
  const { id, version } = record.game;
  game.replaces = { id, version, played: played(baseOf(record)) };
}

/** Nothing here is lost by taking the server's word.
 * @param {Saved} saved @param {GameRecord} own @param {GameRecord | null} current */
function giveWay(saved, own, current) {
  if (saved.games.length === 1 && current) giveTable(saved, current);
  else {
    const [game] = saved.games;
    Object.assign(game, { base: isOver(own.game) ? baseOf(own) : null, replaces: null });
    takeOut(saved, 0);
  }
  if (saved.games.at(-1)?.id !== own.game.id) keepRecent(saved, fromRecord(own));
}

/** Adopt the server's game, and say so if it is not how this device's went on.
 * @param {Saved} saved @param {GameRecord} record */
function giveTable(saved, record) {
  const before = saved.games.at(-1);
  const wasInPlay = before && isAtStake(before);
  adopt(saved, record);
  if (wasInPlay && record.started_at && saved.games[0].key !== before.key)
    saved.notice ??= "elsewhere";
}

/** Put the server's game on the table, in place of the one that is there.
 * @param {Saved} saved @param {GameRecord} record */
function adopt(saved, record) {
  const [before, game] = [saved.games.at(-1), fromRecord(record)];
  if (before && (before.id === game.id || originOf(before) === record.origin)) {
    const isOneLine = isOnOneLine(before, game);
    game.key = isOneLine ? before.key : `${game.id} ${record.game.version}`;
    Object.assign(game, { notes: before.notes, advised: before.advised });
    Object.assign(game, countsOf(record, before));
    if (isOneLine && !isOver(game)) game.elapsed = Math.max(game.elapsed, before.elapsed);
  } else if (before) keepRecent(saved, before);
  saved.games = [game];
  saved.conflict = null;
}

/** @param {Progress} one @param {Progress} other */
const isOnOneLine = (one, other) =>
  continues(played(one), played(other)) || continues(played(other), played(one));

/** Keep this device's line, as a change to what the server has now.
 * @param {SavedGame} game @param {GameRecord} own */
function rebase(game, own) {
  const stored = baseOf(own);
  // Each line has its own time, unless this device has taken the other one back itself.
  const isOwn =
    isOnOneLine(game, stored) || (game.base && isSameLine(played(game.base), played(stored)));
  game.ownClock ||= !isOwn;
  if (!game.ownClock) game.elapsed = Math.max(game.elapsed, own.elapsed_ms);
  Object.assign(game, { base: stored, aside: false });
  takeMarks(game, own.game);
}

/** @param {Saved} saved */
function keepMineApart(saved) {
  saved.games[0] = sideLine(saved, saved.games[0]);
}

/** @param {Saved} saved @param {GameRecord} own */
function keepTheirsApart(saved, own) {
  saved.games.unshift(sideLine(saved, fromRecord(own)));
}

/** A line that differs from the one that counts stays in the history, as a game that does not.
 * @param {Saved} saved @param {SavedGame} game @returns {SavedGame} */
function sideLine(saved, game) {
  const id = sideLineId(originOf(game), played(game));
  if (!isOver(game)) endGame(saved, game, "abandoned");
  saved.notice = "apart";
  const uncounted = { kind: "custom", deal: null, date: null, level: null, challenge: null };
  const unsent = { base: null, request: null, replaces: null, after: undefined };
  return { ...game, ...uncounted, ...unsent, id, origin: id, aside: true, late: true };
}

/** What this browser played as an earlier player, or on another database. It waits until that
 * player is back, or is added to the present one. Only the mark of an erasure deletes it. */
/** @import {RecentGame} from "./recent.js" */
/** @import {Options, Saved} from "./saved.js" */
/** @import {SavedGame} from "./saved-game.js" */
import { hasUnsentPlay, tidy } from "./outbox.js";
import { isReplacedBy, keepRecent, revived, sendAgain, trimmed } from "./recent.js";
import { isAtStake, isOver, originOf } from "./saved-game.js";
import { endGame, nothingSaved } from "./saved.js";

/** Of those whose every game some server has. */
const MAX_SENT = 8;

/**
 * @typedef {object} SetAside Earlier releases stored only the first two.
 * @property {string} device
 * @property {SavedGame[]} games
 * @property {RecentGame[]} [recent]
 * @property {string | null} [database]
 * @property {number} [reportedAt]
 * @property {Options} [options]
 * @property {Options} [unsentOptions]
 * @property {string[]} [drills] Those that are solved.
 * @property {"added" | "declined"} [answer] To the offer to add its games to the present player.
 * @property {{lostSince: number | null}} [back] It is to be taken back, and what the server lacks sent again.
 */

/** The browser starts afresh. @param {Saved} saved @param {boolean} isErased At the player's word. */
export function setAside(saved, isErased) {
  const { device, database, reportedAt, games, recent, options, unsentOptions, drills } = saved;
  const solved = [...drills.solved, ...drills.unsent];
  /** @type {SetAside} */
  const held = {
    device: device ?? "",
    database,
    reportedAt,
    games,
    recent,
    options,
    unsentOptions,
    drills: solved,
  };
  if (saved.leaving) held.answer = "declined";
  if (!isErased && (gamesIn(held).length || solved.length)) saved.setAside.push(held);
  const sent = saved.setAside.filter((each) => each.answer === "added" || !hasUnsentPlay(each));
  const kept = saved.setAside.filter((each) => !sent.slice(0, -MAX_SENT).includes(each));
  const { epoch, revision, writes, time } = saved;
  const refused = isErased ? [] : saved.refused;
  const extras = {
    name: undefined,
    news: undefined,
    leaving: undefined,
    recoveryOffered: undefined,
  };
  Object.assign(saved, nothingSaved(), extras, {
    epoch,
    revision,
    writes,
    time,
    refused,
    setAside: kept,
  });
}

/** Those with a move, oldest first. @param {SetAside} held */
export function gamesIn({ games, recent = [] }) {
  const earlier = recent.filter((game) => !games.some((each) => isReplacedBy(game, each)));
  return [...earlier.map(revived), ...games.filter(({ startedAt }) => startedAt)];
}

/** What could be added to the present player. @param {Saved} saved */
export const onOffer = (saved) =>
  saved.setAside.filter((each) => !each.back && each.answer !== "added" && gamesIn(each).length);

/** The present player gets copies. The earlier one still gets them too, if they come back.
 * @param {Saved} saved @param {string} device */
export function addToPlayer(saved, device) {
  const held = onOffer(saved).find((each) => each.device === device);
  if (!held) return;
  held.answer = "added";
  const copy = { ...structuredClone(held), device: "", options: {}, unsentOptions: {} };
  saved.setAside.push({ ...copy, answer: undefined, back: { lostSince: 0 } });
}

/** @param {Saved} saved */
export const isAnyBack = (saved) => saved.setAside.some(({ back }) => back);

/** Call this with the table empty or in step with the server, so that it is clear which game goes on.
 * @param {Saved} saved */
export function takeBack(saved) {
  const found = saved.setAside.find(({ back }) => back);
  if (!found?.back) return;
  saved.setAside = saved.setAside.filter((each) => each !== found);
  const { lostSince } = found.back;
  const held = { games: found.games, recent: found.recent ?? [] };
  if (lostSince !== null) sendAgain(held, lostSince);
  saved.recent = trimmed([...held.recent, ...saved.recent]);
  const options = { ...(lostSince === 0 && found.options), ...found.unsentOptions };
  saved.unsentOptions = { ...options, ...saved.unsentOptions };
  saved.drills.unsent = [...new Set([...saved.drills.unsent, ...(found.drills ?? [])])];
  if (saved.notice === "lost" || saved.notice === "unknown" || saved.notice === "erased")
    saved.notice = null;
  seat(saved, held.games);
  tidy(saved);
}

/** Their last goes on the table, unless the player has another game under way.
 * @param {Saved} saved @param {SavedGame[]} games */
function seat(saved, games) {
  const [table, last] = [saved.games.at(-1), games.at(-1)];
  if (!last) return;
  const isTable = (/** @type {SavedGame} */ game) =>
    table && (originOf(game) === originOf(table) || game.replaces?.id === table.id);
  if (!table || games.some(isTable) || (isAtStake(last) && !isAtStake(table))) {
    if (table) keepRecent(saved, table);
    saved.games = games;
    return;
  }
  if (!isOver(last)) endGame(saved, last, "abandoned");
  for (const game of games) Object.assign(game, { aside: true, late: true, replaces: null });
  saved.games = [...games, table];
}

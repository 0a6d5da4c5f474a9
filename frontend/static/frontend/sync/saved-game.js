/** One game as the browser keeps it: a deal, its moves and a cursor. */
/** @import {Move} from "../engine/moves.js" */
/** @import {Ruleset} from "../engine/ruleset.js" */
/** @import {GameRecord, Snapshot} from "./http.js" */
import { deal, numberedDeck } from "../engine/deal.js";
import { Line, isSameLine } from "../engine/line.js";
import { keyOf, rulesetOf } from "../engine/ruleset.js";
import { bonus, vegas } from "../engine/score.js";

/**
 * @typedef {Snapshot["status"]} Status
 * @typedef {{line: Move[], cursor: number, status: Status}} Progress
 * @typedef {Progress & {version: number}} Base
 * @typedef {{id: string, version: number, played: Move[]}} Replaced
 * @typedef {Ruleset & {kind: string, deal: number | null, level?: string | null, date?: string | null, deck?: string, line?: Move[], advised?: string, zone?: string | null}} Deal
 *
 * @typedef {Partial<Record<(typeof COUNTERS)[number], number>>} Counts
 * @typedef {GameFields & Counts} SavedGame
 *
 * @typedef {object} GameFields
 * @property {string} id
 * @property {string} key Tells the table whether it is the game that it was showing.
 * @property {string} [origin] Its first id, which is the same in every copy of the game.
 * @property {number} draw
 * @property {number | null} [passes]
 * @property {string | null} [level]
 * @property {string} kind
 * @property {number | null} deal
 * @property {string | null} date
 * @property {string} [zone] Where a daily deal was dealt.
 * @property {string} deck
 * @property {Move[]} line With the moves that Redo would bring back.
 * @property {number} cursor
 * @property {Status} status
 * @property {number} elapsed
 * @property {number} dealtAt
 * @property {number | null} startedAt
 * @property {number | null} endedAt
 * @property {boolean} assisted
 * @property {string} [advised] Marks such as `12:7H>t3`, of the moves that this device has advised.
 * @property {boolean} firstTry
 * @property {string | null} [challenge]
 * @property {Snapshot["race"]} [race]
 * @property {Base | null} base What the server has.
 * @property {{body: any, after: Base} | null} request Kept until answered, so a retry is exact.
 * @property {Replaced | null} replaces The server's game that the player left for this one.
 * @property {boolean} [aside] Another device has a game in play, which this one must leave alone.
 * @property {string} [after] The origin of the game that this device played before it.
 * @property {boolean} [late] It is sent again, or after later games, and takes no table by itself.
 * @property {number} [lostVersion] What the server had confirmed, before it went back.
 * @property {boolean} [ownClock] The server's time is that of a line which this one replaces.
 * @property {Record<string, any>} notes What the table remembers about it across a reload.
 */

/** What a player did in a game, as in games/models/games.py. */
const COUNTERS = /** @type {const} */ (["hints", "undos"]);

/** Of several copies' counts, the highest stands. @param {...Counts} copies @returns {Counts} */
export const countsOf = (...copies) =>
  Object.fromEntries(
    COUNTERS.map((name) => [name, Math.max(...copies.map((each) => each[name] ?? 0))]),
  );

/** @param {string} id @param {Deal} dealt @param {number} dealtAt @returns {SavedGame} */
export const newGame = (
  id,
  { level, kind, deal: number, date, deck, line = [], advised, zone, ...ruleset },
  dealtAt,
) => ({
  id,
  key: id,
  ...rulesetOf(ruleset),
  level: level ?? null,
  kind,
  deal: number,
  date: date ?? null,
  ...(zone && { zone }),
  deck: deck ?? numberedDeck(Number(number)).join(" "),
  line,
  ...(advised && { advised }),
  cursor: line.length,
  status: "playing",
  elapsed: 0,
  dealtAt,
  startedAt: line.length ? dealtAt : null,
  endedAt: null,
  assisted: false,
  firstTry: false,
  base: null,
  request: null,
  replaces: null,
  notes: {},
});

/** @param {GameRecord} record @returns {Base} */
export const baseOf = ({ game: { version, moves, status }, line }) => ({
  version,
  line,
  cursor: moves,
  status,
});

/** @param {GameRecord} record @returns {SavedGame} */
export const fromRecord = (record) => ({
  ...newGame(
    record.game.id,
    { ...record.game, deck: record.deck, zone: record.tz },
    Date.parse(record.dealt_at),
  ),
  origin: record.origin,
  line: record.line,
  cursor: record.game.moves,
  status: record.game.status,
  elapsed: record.elapsed_ms,
  startedAt: record.started_at ? Date.parse(record.started_at) : null,
  endedAt: record.ended_at ? Date.parse(record.ended_at) : null,
  assisted: record.game.assisted,
  firstTry: record.game.first_try,
  challenge: record.game.challenge,
  race: record.game.race,
  ...countsOf(record),
  base: baseOf(record),
});

/** Take what only the server can know. @param {SavedGame} game @param {Snapshot} snapshot */
export function takeMarks(
  game,
  { assisted, first_try: firstTry, kind, deal: number, date, challenge, race },
) {
  game.assisted ||= assisted;
  Object.assign(game, { firstTry, kind, deal: number, date, challenge, race });
}

/** @param {{origin?: string, key: string}} game */
export const originOf = ({ origin, key }) => origin ?? key;

/** The line as it stands. @param {Progress} progress */
export const played = ({ line, cursor }) => line.slice(0, cursor);

/** @param {{status: Status}} game */
export const isOver = ({ status }) => status === "won" || status === "abandoned";

/** Whether another deal would cost a loss, or a try in a challenge. @param {SavedGame} game */
export const isAtStake = (game) => Boolean(game.startedAt || game.challenge) && !isOver(game);

/** @param {Progress} one @param {Progress} other */
export const isSameProgress = (one, other) =>
  one.cursor === other.cursor && one.status === other.status && isSameLine(one.line, other.line);

/** @param {SavedGame} game */
export const isUnsent = (game) =>
  Boolean(game.request) || !game.base || !isSameProgress(game, game.base);

let latest = { start: "", line: new Line(deal([], { draw: 1 })) };

/** @param {SavedGame} game */
function lineOf(game) {
  const start = `${keyOf(game)} ${game.deck}`;
  if (latest.start !== start) latest = { start, line: new Line(deal(game.deck.split(" "), game)) };
  return latest.line;
}

/** @param {SavedGame} game */
export const positionOf = (game) => lineOf(game).at(game.line, game.cursor);

/** @param {SavedGame} game */
export const scoreOf = (game) => ({
  standard: lineOf(game).scoreAt(game.line, game.cursor),
  vegas: vegas(positionOf(game)),
  bonus: game.status === "won" ? bonus(game.elapsed) : 0,
});

/** What the game adds to its mode's bank. @param {SavedGame} game */
export const bankedBy = (game) =>
  game.passes && game.startedAt && game.kind !== "custom" ? scoreOf(game).vegas : 0;

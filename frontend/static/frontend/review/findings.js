/** What an analysis comes to: its moments, its lessons, and what decided the game. It has no DOM. */
/** @import {Move} from "../engine/moves.js" */

/**
 * @typedef {object} Moment
 * @property {number} move
 * @property {"mistake" | "unlucky" | "lucky"} kind
 * @property {string} reason
 * @property {string} message
 * @property {number} cost
 * @property {Move[]} [plan] This and the next five come with a mistake.
 * @property {string} [cause]
 * @property {boolean} [certain]
 * @property {string} [lesson]
 * @property {string | null} [tip]
 * @property {string | null} [theme]
 * @property {"fatal" | "late" | "advised" | "unclear"} [hindsight] What seeing every card adds.
 *
 * @typedef {object} Analysis
 * @property {number[]} chances
 * @property {Moment[]} moments
 * @property {number} accuracy
 * @property {boolean} has_decisions
 * @property {number[]} advised
 * @property {string | null} deal_verdict
 * @property {number | null} losing_move
 *
 * @typedef {"won" | "won_anyway" | "unwinnable" | "fatal" | "costliest" | "left" | "unlucky" | "advised" | "clean"} Outcome
 */

/** Whether it is about a card that showed, and not about a choice. @param {Moment} moment */
export const isAboutACard = ({ reason }) => ["turned_card", "drawn_card"].includes(reason);

/** How many moves the board shows for it: a choice is seen from before. @param {Moment} moment */
export const placeOf = (moment) => moment.move - Number(!isAboutACard(moment));

/** With the move that lost the game, and with no blame for leaving unless a win was left.
 * @param {Analysis} analysis @returns {Moment[]} */
export function momentsOf({ moments, advised, deal_verdict: deal, losing_move: losing }) {
  const wasOpen = deal === "winnable" && !losing;
  const kept = moments.filter(({ reason }) => wasOpen || reason !== "left_game");
  if (!losing) return kept;
  const seen = kept.map((each) => {
    if (each.kind !== "mistake" || each.move < losing) return each;
    return /** @type {Moment} */ ({ ...each, hindsight: each.move > losing ? "late" : "fatal" });
  });
  if (seen.some(({ hindsight }) => hindsight === "fatal")) return seen;
  const hindsight = advised.includes(losing) ? "advised" : "unclear";
  seen.push({
    move: losing,
    kind: "unlucky",
    reason: "losing_move",
    message: "",
    cost: 0,
    hindsight,
  });
  return seen.sort((one, other) => placeOf(one) - placeOf(other));
}

/** One habit is one lesson, however often it came up. Each has its mistakes, the one to show first.
 * @param {Moment[]} moments @returns {Moment[][]} The one that matters most first. */
export function lessonsOf(moments) {
  const mistakes = moments.filter(({ kind }) => kind === "mistake");
  /** A mistake made once no win was left decided nothing. @param {Moment} moment */
  const weight = ({ cost, hindsight }) =>
    hindsight === "fatal" ? 100 : hindsight === "late" ? cost / 100 : cost;
  const total = (/** @type {Moment[]} */ own) => own.reduce((sum, each) => sum + weight(each), 0);
  const nameOf = (/** @type {Moment} */ { tip, move }) => tip ?? move;
  return [...new Set(mistakes.map(nameOf))]
    .map((name) => mistakes.filter((each) => nameOf(each) === name))
    .map((own) => own.sort((one, other) => weight(other) - weight(one)))
    .sort((one, other) => total(other) - total(one));
}

/** What decided the game, and the moment to open on.
 * @param {Analysis} analysis @param {Moment[]} moments @param {boolean} isWon
 * @returns {[Outcome, Moment | undefined]} */
export function outcomeOf({ deal_verdict: deal }, moments, isWon) {
  const first = lessonsOf(moments)[0]?.[0];
  if (isWon) return [first ? "won_anyway" : "won", first];
  if (deal === "unwinnable") return ["unwinnable", first];
  if (first?.hindsight === "fatal") return ["fatal", first];
  if (first && !first.hindsight)
    return [first.reason === "left_game" ? "left" : "costliest", first];
  const losing = moments.find(({ reason }) => reason === "losing_move");
  if (!losing) return ["clean", undefined];
  return [losing.hindsight === "advised" ? "advised" : "unlucky", losing];
}

/** Where a retry from that many moves begins, so that it can be won. Null if none can.
 * @param {Analysis | null} analysis @param {number} at */
export function retryFrom(analysis, at) {
  if (analysis?.deal_verdict === "unwinnable") return null;
  return Math.min(at, (analysis?.losing_move ?? Infinity) - 1);
}

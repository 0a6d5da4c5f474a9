/** What an analysis found, in a player's words. */
/** @import {Move} from "../engine/moves.js" */
import { DRAW, FOUNDATION, RECYCLE, partsOf } from "../engine/moves.js";
import { formatPercent, gettext, ngettext } from "../ui/i18n.js";
import { CARD_NAMES } from "../ui/names.js";

/**
 * @typedef {object} Moment
 * @property {number} move
 * @property {"mistake" | "unlucky" | "lucky"} kind
 * @property {string} reason
 * @property {string} message
 * @property {number} cost
 * @property {number} before
 * @property {number} after
 * @property {Move[]} [better]
 *
 * @typedef {object} Analysis
 * @property {number[]} chances
 * @property {Moment[]} moments
 * @property {number} accuracy
 * @property {string | null} deal_verdict
 * @property {number | null} losing_move
 */

const KINDS = {
  mistake: gettext("Mistake"),
  unlucky: gettext("Bad luck"),
  lucky: gettext("Good luck"),
};

/** Whether it is about a card that showed, and not about a choice. @param {Moment} moment */
export const isAboutACard = ({ reason }) => ["turned_card", "drawn_card"].includes(reason);

/** How many moves the board shows for it: a choice is seen from before. @param {Moment} moment */
export const placeOf = (moment) => moment.move - Number(!isAboutACard(moment));

/** With the move that lost the game for someone who sees every card. @param {Analysis} analysis */
export function momentsOf({ moments, chances, losing_move: move }) {
  const blamed = moments.find((each) => each.kind === "mistake" && each.move === move);
  if (!move) return moments;
  if (blamed) {
    const message = [blamed.message, gettext("After it, no win was left.")].join(" ");
    return moments.map((each) => (each === blamed ? { ...each, message } : each));
  }
  const message = gettext(
    "After this move no win was left, but on what you could see it was no clear mistake.",
  );
  const [before, after] = [chances[move - 1], chances[move - 1]];
  /** @type {Moment} */
  const losing = { move, kind: "unlucky", reason: "losing_move", message, cost: 0, before, after };
  return [...moments, losing].sort((one, other) => placeOf(one) - placeOf(other));
}

/** The verdict, and the moment that it speaks of.
 * @param {Analysis} analysis @param {Moment[]} moments @param {boolean} isWon
 * @returns {[string, Moment | undefined]} */
export function verdictOf({ chances, deal_verdict: deal, losing_move: losing }, moments, isWon) {
  const mistakes = moments.filter(({ kind }) => kind === "mistake");
  const [worst] = mistakes.toSorted((one, other) => other.cost - one.cost);
  if (isWon && worst)
    return [
      ngettext(
        "You won, in spite of %(count)s mistake.",
        "You won, in spite of %(count)s mistakes.",
        mistakes.length,
      ),
      worst,
    ];
  if (isWon) return [gettext("You won, with no clear mistake."), undefined];
  if (deal === "unwinnable")
    return [gettext("This deal could never be won, whatever you played."), worst];
  const fatal = mistakes.find(({ move }) => move === losing);
  if (fatal) return [gettext("A mistake lost this game: move %(number)s.", numberOf(fatal)), fatal];
  if (worst?.reason === "left_game") return [gettext("You left this game too soon."), worst];
  if (worst)
    return [gettext("Your costliest mistake was move %(number)s.", numberOf(worst)), worst];
  const unseen = moments.find(({ reason }) => reason === "losing_move");
  if (unseen) return [gettext("Bad luck. You made no clear mistake."), unseen];
  const chance = formatPercent(chances[chances.length - 1]);
  return [
    gettext("You made no clear mistake, and left with a chance of %(chance)s.", { chance }),
    undefined,
  ];
}

/** @param {Moment} moment */
const numberOf = ({ move }) => ({ number: move });

/** @param {Moment} moment */
export function titleOf(moment) {
  const { kind, reason, before, after } = moment;
  const where = reason === "left_game" ? [] : [gettext("Move %(number)s", numberOf(moment))];
  const values = { before: formatPercent(before), after: formatPercent(after) };
  // The others' sentences give their chances.
  const hasCause = kind === "mistake" && !["weaker_move", "left_game"].includes(reason);
  const change = hasCause ? [gettext("from %(before)s to %(after)s", values)] : [];
  return [KINDS[kind], ...where, ...change].join(" · ");
}

/** As a phrase that names the first card and the last. @param {Move[]} moves @returns {string} */
export function describe(moves) {
  const [first, ...later] = moves.filter((move) => move !== DRAW && move !== RECYCLE);
  if (!first) return gettext("turn the stock");
  if (later.length)
    return gettext("%(first)s; later, %(last)s", {
      first: describe(moves.slice(0, moves.indexOf(first) + 1)),
      last: describe(later.slice(-1)),
    });
  const [card, place] = partsOf(first);
  const values = { card: CARD_NAMES[card], number: Number(place[1]) };
  if (first === moves[0])
    return place === FOUNDATION
      ? gettext("%(card)s to its foundation", values)
      : gettext("%(card)s to column %(number)s", values);
  return place === FOUNDATION
    ? gettext("turn the stock to the %(card)s, and send it up", values)
    : gettext("turn the stock to the %(card)s, and put it on column %(number)s", values);
}

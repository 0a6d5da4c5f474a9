/** What an analysis found, in a player's words. */
/** @import {Move} from "../engine/moves.js" */
/** @import {Moment, Outcome} from "./findings.js" */
import { DRAW, FOUNDATION, RECYCLE, partsOf } from "../engine/moves.js";
import { gettext } from "../ui/i18n.js";
import { CARD_NAMES, moveName } from "../ui/names.js";

const KINDS = {
  mistake: gettext("Mistake"),
  unlucky: gettext("Bad luck"),
  lucky: gettext("Good luck"),
};

const HINDSIGHT = {
  fatal: gettext("After it, no win was left."),
  late: gettext("No win was left by then, though you could not know that."),
  advised: gettext("After this move no win was left. We advised it, so it is no mistake of yours."),
  unclear: gettext(
    "After this move no win was left, but on what you could see it was no clear mistake.",
  ),
};

/** @param {Outcome} outcome @param {Moment | undefined} moment */
export function verdictOf(outcome, moment) {
  const values = { number: moment?.move ?? 0 };
  return {
    won: gettext("You won, with no clear mistake."),
    won_anyway: gettext("You won. Here is one thing to do differently."),
    unwinnable: gettext("This deal could never be won, but the chances go by what you could see."),
    fatal: gettext("A mistake lost this game: move %(number)s.", values),
    costliest: gettext("Here is one thing to do differently."),
    left: gettext("You left a game that still had a chance."),
    unlucky: gettext("Bad luck lost this game, at move %(number)s.", values),
    advised: gettext("Our hint at move %(number)s turned out badly.", values),
    clean: gettext("You made no clear mistake."),
  }[outcome];
}

/** @param {Moment} moment */
export const messageOf = ({ message, hindsight }) =>
  [message, hindsight && HINDSIGHT[hindsight]].filter(Boolean).join(" ");

/** What kind of moment it is and when, and how sure its cause is. @param {Moment} moment */
export function labelOf({ kind, move, reason, cause, certain }) {
  if (reason === "left_game") return "";
  const sureness = certain ? gettext("Certain cause") : gettext("Likely cause");
  const parts = [KINDS[kind], gettext("Move %(number)s", { number: move })];
  return [...parts, ...(cause && cause !== "unknown" ? [sureness] : [])].join(" · ");
}

/** Their first card move, as a phrase. @param {Move[]} moves */
export function describe(moves) {
  const first = moves.find((move) => move !== DRAW && move !== RECYCLE);
  if (!first) return gettext("turn the stock");
  const [card, place] = partsOf(first);
  if (first === moves[0]) return moveName(card, place);
  const values = { card: CARD_NAMES[card], number: Number(place[1]) };
  return place === FOUNDATION
    ? gettext("turn the stock to the %(card)s, and send it up", values)
    : gettext("turn the stock to the %(card)s, and put it on column %(number)s", values);
}

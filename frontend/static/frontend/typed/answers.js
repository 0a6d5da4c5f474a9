/** The table in words. It names only what a sighted player sees. */
/** @import {Card} from "../engine/cards.js" */
/** @import {Column, Position} from "../engine/position.js" */
import { KING, RANK } from "../engine/cards.js";
import { COLUMN_INDEX, DRAW, FOUNDATION, RECYCLE, partsOf } from "../engine/moves.js";
import { foundationTops, isUp } from "../engine/position.js";
import { legalMoves } from "../engine/rules.js";
import { gettext, ngettext } from "../ui/i18n.js";
import { CARD_NAMES, moveName } from "../ui/names.js";

const list = new Intl.ListFormat(document.documentElement.lang);

/** @param {Card[]} cards */
const named = (cards) => list.format(cards.map((card) => CARD_NAMES[card])) || gettext("empty");

/** @param {Position} position */
function stock({ stock: { length }, passes, recycles }) {
  const size = ngettext("Stock: %(count)s card.", "Stock: %(count)s cards.", length);
  const values = { pass: recycles + 1, passes: passes ?? 0 };
  return passes ? `${size} ${gettext("Pass %(pass)s of %(passes)s.", values)}` : size;
}

/** @param {Position} position */
function waste(position) {
  const [top, ...under] = position.waste.slice(-position.draw).reverse();
  if (!top) return gettext("The waste is empty.");
  const sentence = gettext("On the waste: %(card)s.", { card: CARD_NAMES[top] });
  return under.length
    ? `${sentence} ${gettext("Under it: %(cards)s.", { cards: named(under) })}`
    : sentence;
}

/** @param {Position} position */
const foundations = (position) =>
  gettext("Foundations: %(cards)s.", { cards: named(foundationTops(position)) });

/** @param {Column} column @param {number} index */
function wholeColumn({ hidden, cards }, index) {
  const values = { number: index + 1, cards: named(cards) };
  if (!hidden.length) return gettext("Column %(number)s: %(cards)s.", values);
  return ngettext(
    "Column %(number)s: %(count)s card face down, then %(cards)s.",
    "Column %(number)s: %(count)s cards face down, then %(cards)s.",
    hidden.length,
    values,
  );
}

/** Seven of these are heard in a row, so a run is only its two ends.
 * @param {Column} column @param {number} index @param {Column[]} all */
function briefColumn({ hidden, cards }, index, all) {
  const isAsDealt = all.every((each, at) => each.hidden.length === at && each.cards.length === 1);
  const [first, last] = [CARD_NAMES[cards[0]], CARD_NAMES[cards[cards.length - 1]]];
  const run =
    cards.length > 1 ? gettext("%(first)s down to %(last)s", { first, last }) : named(cards);
  const values = { number: index + 1, cards: run };
  if (!hidden.length || isAsDealt) return gettext("%(number)s: %(cards)s.", values);
  return ngettext(
    "%(number)s: %(cards)s, %(count)s hidden.",
    "%(number)s: %(cards)s, %(count)s hidden.",
    hidden.length,
    values,
  );
}

/** A king's moves to empty columns are all alike, and of no use once it has one of its own.
 * Cards that can come back down are named last. @param {Position} position */
function moves(position) {
  const legal = legalMoves(position);
  const empty = position.columns.findIndex(({ cards }) => !cards.length);
  const isSettled = (/** @type {Card} */ card) =>
    position.columns.some(({ hidden, cards }) => cards[0] === card && !hidden.length);
  const phrases = legal
    .map(partsOf)
    .filter(([card]) => card)
    .filter(
      ([card, place]) =>
        RANK[card] !== KING ||
        place === FOUNDATION ||
        (COLUMN_INDEX[place] === empty && !isSettled(card)),
    )
    .sort(([one], [other]) => Number(isUp(position, one)) - Number(isUp(position, other)))
    .map(([card, place]) => moveName(card, place));
  return [
    phrases.length
      ? gettext("Possible: %(moves)s.", { moves: list.format(phrases) })
      : gettext("No card has anywhere to go."),
    legal.includes(DRAW) && gettext("You can draw."),
    legal.includes(RECYCLE) && gettext("You can turn the waste over."),
  ];
}

/** @param {Position} position @param {string} question A column, or one of the words that ask. */
export function answer(position, question) {
  const index = COLUMN_INDEX[question];
  if (index !== undefined) return wholeColumn(position.columns[index], index);
  /** @type {Record<string, () => unknown[]>} */
  const answers = {
    waste: () => [waste(position)],
    top: () => [stock(position), waste(position), foundations(position)],
    moves: () => moves(position),
    table: () => [
      ...position.columns.map(briefColumn),
      position.waste.length && waste(position),
      foundationTops(position).length && foundations(position),
      stock(position),
    ],
  };
  return answers[question]().filter(Boolean).join(" ");
}

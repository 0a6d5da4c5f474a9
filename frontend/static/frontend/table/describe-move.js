/** What happened between two positions, for the ear: as sentences and as a sound. */
/** @import {Card} from "../engine/cards.js" */
/** @import {Piles} from "../board/piles.js" */
/** @import {Position} from "../engine/position.js" */
/** @import {SavedGame} from "../sync/saved-game.js" */
import { positionOf } from "../sync/saved-game.js";
import { formatTime, gettext, ngettext } from "../ui/i18n.js";
import { CARD_NAMES, emptyColumn, modeName, pileName } from "../ui/names.js";
import { COLUMNS, FOUNDATIONS, pileAt, pileOf, pilesOf, placesFor } from "../board/piles.js";

/** @typedef {{sound: string, sentences: string[]}} Description */

/** Piles are spelled out in each sentence, since languages inflect them. @param {Card} card @param {string} pile */
const cardAndColumn = (card, pile) => ({ card: CARD_NAMES[card], number: Number(pile[1]) });

/** @param {Card} card @param {string} pile */
const cardToPile = (card, pile) =>
  COLUMNS.includes(pile)
    ? gettext("%(card)s to column %(number)s.", cardAndColumn(card, pile))
    : gettext("%(card)s to its foundation.", { card: CARD_NAMES[card] });

/** @param {SavedGame} before @param {SavedGame} game @returns {Description} */
export function describeChange(before, game) {
  if (game.key !== before.key) {
    return {
      sound: "deal",
      sentences: [gettext("New deal, %(mode)s.", { mode: modeName(game) })],
    };
  }
  if (game.status === "won") return { sound: "win", sentences: [resultOf(game)] };
  if (game.status === "paused")
    return { sound: "", sentences: [gettext("Paused. The cards are hidden.")] };
  if (before.status === "paused") return { sound: "", sentences: [gettext("Resumed.")] };

  return change(positionOf(before), positionOf(game), game.cursor < before.cursor);
}

/** @param {SavedGame} game A won one. */
function resultOf({ cursor, elapsed, race }) {
  // A race's time is known only once the server has the win. The summary gives it then.
  if (race || document.documentElement.dataset.hideCounters === "true") return gettext("You won!");
  return ngettext(
    "You won in %(time)s, with %(count)s move.",
    "You won in %(time)s, with %(count)s moves.",
    cursor,
    { time: formatTime(elapsed) },
  );
}

/** @param {Position} before @param {Position} after @param {boolean} undone @returns {Description} */
export function change(before, after, undone) {
  const [was, now] = [pilesOf(before), pilesOf(after)];
  const arrivals = [...FOUNDATIONS, ...COLUMNS].flatMap((pile) => arrivalIn(pile, was, now));
  const sentences = [
    ...(undone ? [gettext("Undone.")] : []),
    ...arrivals.map(({ card, pile }) => cardToPile(card, pile)),
    ...COLUMNS.flatMap((pile) => turnedIn(pile, was, now)),
    ...COLUMNS.filter((pile) => was[pile].length && !now[pile].length).map(emptyColumn),
    ...wasteNews(was, now, undone),
  ];
  const up = arrivals.some(({ pile }) => FOUNDATIONS.includes(pile));
  return { sound: up ? "up" : arrivals.length ? "place" : "draw", sentences };
}

/** The card that leads whatever came to a pile. @param {string} pile @param {Piles} was @param {Piles} now */
function arrivalIn(pile, was, now) {
  const card = now[pile].find(
    (each, at) => each && !was[pile].includes(each) && was[pile][at] !== null,
  );
  return card ? [{ card, pile }] : [];
}

/** @param {string} pile @param {Piles} was @param {Piles} now */
function turnedIn(pile, was, now) {
  const card = now[pile].find((each, at) => each && was[pile][at] === null);
  return card
    ? [gettext("Turned up in column %(number)s: %(card)s.", cardAndColumn(card, pile))]
    : [];
}

/** @param {Piles} was @param {Piles} now @param {boolean} undone */
function wasteNews(was, now, undone) {
  const top = now.waste.at(-1);
  if (top === was.waste.at(-1)) return [];
  if (!top) {
    const recycled = now.stock.length > was.stock.length && !was.stock.length;
    return [recycled ? gettext("The waste is back in the stock.") : gettext("The waste is empty.")];
  }
  const values = { card: CARD_NAMES[top] };
  if (undone || pileOf(was, top)) return [gettext("On the waste: %(card)s.", values)];
  return [
    gettext("Drawn: %(card)s.", values),
    ...(now.stock.length ? [] : [gettext("The stock is empty.")]),
  ];
}

const list = new Intl.ListFormat(document.documentElement.lang, { type: "disjunction" });

/** @param {Card | null} card @param {string[]} legal */
export function holding(card, legal) {
  if (!card) return gettext("Put back.");
  const piles = placesFor(legal, card).map((place) => pileName(pileAt(card, place)));
  const values = { card: CARD_NAMES[card], piles: list.format(piles) };
  if (piles.length) return gettext("Picked up: %(card)s. It can go to: %(piles)s.", values);
  return gettext("Picked up: %(card)s. It has nowhere to go.", values);
}

/** Worded apart from a move that was made. A draw needs no more than its reason. @param {string | null} move */
export function suggestion(move) {
  const [card, place] = move?.split(">") ?? [];
  if (!place) return "";
  return COLUMNS.includes(place)
    ? gettext("Suggested: %(card)s to column %(number)s.", cardAndColumn(card, place))
    : gettext("Suggested: %(card)s to its foundation.", { card: CARD_NAMES[card] });
}

/** What cards and piles are called. Each card has its own entry, since languages inflect them. */
/** @import {Card} from "../engine/cards.js" */
/** @import {Ruleset} from "../engine/ruleset.js" */
import { FOUNDATION } from "../engine/moves.js";
import { gettext, ngettext, pgettext } from "./i18n.js";

/** @type {Record<Card, string>} */
export const CARD_NAMES = {
  AC: gettext("ace of clubs"),
  "2C": gettext("two of clubs"),
  "3C": gettext("three of clubs"),
  "4C": gettext("four of clubs"),
  "5C": gettext("five of clubs"),
  "6C": gettext("six of clubs"),
  "7C": gettext("seven of clubs"),
  "8C": gettext("eight of clubs"),
  "9C": gettext("nine of clubs"),
  TC: gettext("ten of clubs"),
  JC: gettext("jack of clubs"),
  QC: gettext("queen of clubs"),
  KC: gettext("king of clubs"),
  AD: gettext("ace of diamonds"),
  "2D": gettext("two of diamonds"),
  "3D": gettext("three of diamonds"),
  "4D": gettext("four of diamonds"),
  "5D": gettext("five of diamonds"),
  "6D": gettext("six of diamonds"),
  "7D": gettext("seven of diamonds"),
  "8D": gettext("eight of diamonds"),
  "9D": gettext("nine of diamonds"),
  TD: gettext("ten of diamonds"),
  JD: gettext("jack of diamonds"),
  QD: gettext("queen of diamonds"),
  KD: gettext("king of diamonds"),
  AH: gettext("ace of hearts"),
  "2H": gettext("two of hearts"),
  "3H": gettext("three of hearts"),
  "4H": gettext("four of hearts"),
  "5H": gettext("five of hearts"),
  "6H": gettext("six of hearts"),
  "7H": gettext("seven of hearts"),
  "8H": gettext("eight of hearts"),
  "9H": gettext("nine of hearts"),
  TH: gettext("ten of hearts"),
  JH: gettext("jack of hearts"),
  QH: gettext("queen of hearts"),
  KH: gettext("king of hearts"),
  AS: gettext("ace of spades"),
  "2S": gettext("two of spades"),
  "3S": gettext("three of spades"),
  "4S": gettext("four of spades"),
  "5S": gettext("five of spades"),
  "6S": gettext("six of spades"),
  "7S": gettext("seven of spades"),
  "8S": gettext("eight of spades"),
  "9S": gettext("nine of spades"),
  TS: gettext("ten of spades"),
  JS: gettext("jack of spades"),
  QS: gettext("queen of spades"),
  KS: gettext("king of spades"),
};

/** @type {Record<string, string>} */
const SUIT_SIGNS = { C: "♣", D: "♦", H: "♥", S: "♠" };

/** As on its corner. @param {Card} card */
export const shortName = (card) => card[0].replace("T", "10") + SUIT_SIGNS[card[1]];

/** @type {Record<string, string>} */
const PILE_NAMES = {
  stock: gettext("stock"),
  waste: gettext("waste"),
  fC: gettext("clubs foundation"),
  fD: gettext("diamonds foundation"),
  fH: gettext("hearts foundation"),
  fS: gettext("spades foundation"),
};

/** @param {string} pile */
export const pileName = (pile) =>
  PILE_NAMES[pile] ?? gettext("column %(number)s", { number: Number(pile[1]) });

/** @param {string} pile */
export const emptyColumn = (pile) =>
  gettext("Column %(number)s is empty.", { number: Number(pile[1]) });

/** A card's move, as a phrase. @param {Card} card @param {string} place */
export function moveName(card, place) {
  const values = { card: CARD_NAMES[card], number: Number(place[1]) };
  return place === FOUNDATION
    ? gettext("%(card)s to its foundation", values)
    : gettext("%(card)s to column %(number)s", values);
}

/** @param {number} passes */
export const passesName = (passes) => (passes === 1 ? gettext("1 pass") : gettext("3 passes"));

/** @param {Ruleset} ruleset */
export function modeName({ draw, passes }) {
  const name = draw === 1 ? gettext("Draw 1") : gettext("Draw 3");
  return passes ? `${name} · ${passesName(passes)}` : name;
}

/** @type {Record<string, string>} */
export const LEVEL_NAMES = {
  easy: pgettext("difficulty", "Easy"),
  medium: pgettext("difficulty", "Medium"),
  hard: pgettext("difficulty", "Hard"),
  expert: pgettext("difficulty", "Expert"),
};

/** @type {Record<string, string>} */
export const KIND_NAMES = {
  random: pgettext("kind of deal", "Random"),
  winnable: pgettext("kind of deal", "Winnable"),
  daily: pgettext("kind of deal", "Daily"),
  numbered: pgettext("kind of deal", "By number"),
  custom: pgettext("kind of deal", "Custom"),
};

/** @param {number} draw */
export const playDailyLabel = (draw) =>
  draw === 1 ? gettext("Play today’s Draw 1") : gettext("Play today’s Draw 3");

/** @param {number} count */
export const addGamesLabel = (count) =>
  ngettext(
    "Add the %(count)s game kept in this browser",
    "Add the %(count)s games kept in this browser",
    count,
  );

/** @param {{draw: number, passes?: number | null, moves: number}} game */
export const thisDevicesGame = (game) =>
  ngettext(
    "This device’s game: %(mode)s, %(count)s move",
    "This device’s game: %(mode)s, %(count)s moves",
    game.moves,
    { mode: modeName(game) },
  );

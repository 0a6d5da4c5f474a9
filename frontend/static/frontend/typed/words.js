/** The words that can be typed, in the page's language. */
/** @import {Words} from "./reading.js" */
import { gettext, pgettext } from "../ui/i18n.js";
import { CARD_NAMES } from "../ui/names.js";
import { plain } from "./reading.js";

/** Each message lists words with the same meaning. Help names the first. @param {string} list */
const split = (list) => list.split(/\s*[,،、，]\s*/);

/** @type {Words} */
export const WORDS = {
  cards: CARD_NAMES,
  suits: {
    // Translators: Each "typed words" message lists what a player may type, with commas between.
    C: split(pgettext("typed words", "clubs, club")),
    D: split(pgettext("typed words", "diamonds, diamond")),
    H: split(pgettext("typed words", "hearts, heart")),
    S: split(pgettext("typed words", "spades, spade")),
  },
  commands: {
    // Translators: Small words that may stand between the parts of a typed move, and are ignored.
    filler: split(pgettext("typed words", "to, on, onto, of, the")),
    column: split(pgettext("typed words", "column, col")),
    waste: split(pgettext("typed words", "waste")),
    up: split(pgettext("typed words", "up, foundation")),
    draw: split(pgettext("typed words", "draw")),
    table: split(pgettext("typed words", "table, board")),
    top: split(pgettext("typed words", "top, top row, stock, foundations")),
    moves: split(pgettext("typed words", "moves")),
    undo: split(pgettext("typed words", "undo")),
    redo: split(pgettext("typed words", "redo")),
    hint: split(pgettext("typed words", "hint")),
    why: split(pgettext("typed words", "why")),
    coach: split(pgettext("typed words", "coach")),
    finish: split(pgettext("typed words", "finish")),
    pause: split(pgettext("typed words", "pause, resume")),
    new: split(pgettext("typed words", "new, new game")),
    help: split(pgettext("typed words", "help")),
  },
};

const first = Object.fromEntries(
  Object.entries({ ...WORDS.commands, ...WORDS.suits }).map(([name, [word]]) => [name, word]),
);

/** A card as it is quickest to type. In an alphabet, a suit's first letters are enough.
 * @param {string} rank @param {string} suit */
function example(rank, suit) {
  if (!/^[a-zа-я]/i.test(first[suit])) return rank + first[suit];
  const word = /^[a-z]/i.test(first[suit]) ? plain(first[suit]) : first[suit].toLowerCase();
  const others = Object.entries(WORDS.suits).flatMap(([each, words]) =>
    each === suit ? [] : words,
  );
  const isOwn = (/** @type {string} */ start) =>
    !others.some((other) => plain(other).startsWith(plain(start)));
  return rank + ([...word].map((_, at) => word.slice(0, at + 1)).find(isOwn) ?? word);
}

export const EXAMPLES = { card: example("7", "H"), other: example("8", "S") };

export const shortHelp = () =>
  gettext("Try “%(card)s %(other)s”, “%(table)s” or “%(help)s”.", { ...first, ...EXAMPLES });

export function helpText() {
  const values = { ...first, ...EXAMPLES };
  const others = ["draw", "undo", "redo", "hint", "why", "coach", "finish", "pause", "new"];
  return [
    gettext(
      "“%(card)s” sends that card to its best place. Add a card, a column’s number or “%(up)s” to say where.",
      values,
    ),
    gettext("To hear the cards: “%(table)s”, “%(column)s 3”, “%(top)s” or “%(moves)s”.", values),
    gettext("Also: %(words)s.", { words: others.map((name) => first[name]).join(", ") }),
  ].join(" ");
}

/** Reads a typed or dictated line as a move, a question or a command. */
/** @import {Card} from "../engine/cards.js" */
import { CARDS } from "../engine/cards.js";
import { COLUMN_PLACES, FOUNDATION } from "../engine/moves.js";
import { gettext } from "../ui/i18n.js";

/**
 * @typedef {object} Words Those of one language.
 * @property {Record<Card, string>} cards Their whole names.
 * @property {Record<string, string[]>} suits
 * @property {Record<string, string[]>} commands
 *
 * @typedef {{from: string, to?: string}} TypedMove Each is a card, a column, "waste" or a foundation.
 * @typedef {TypedMove | {question: string} | {word: string} | {problem: string}} Command
 */

/** @type {Record<string, string[]>} */
const SUIT_SIGNS = {
  C: ["c", "♣", "♧"],
  D: ["d", "♦", "♢"],
  H: ["h", "♥", "♡"],
  S: ["s", "♠", "♤"],
};
const QUESTIONS = ["table", "top", "moves", "waste"];
const [FILLER, TWO_SUITS] = ["filler", "two suits"];
/** Arabic, Persian, Devanagari and Thai digits. Each zero is at a multiple of 16, or 6 past one. */
const DIGITS = /[٠-٩۰-۹०-९๐-๙]/g;

/** Without case, accents and punctuation, and with our digits. @param {string} text */
export const plain = (text) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(DIGITS, (digit) => String((digit.charCodeAt(0) - (/[०-९]/.test(digit) ? 6 : 0)) % 16))
    .replace(/[\u0300-\u036f\u0591-\u05c7\u064b-\u0655\ufe0f]/g, "")
    .replace(/[ıđłœßيك]/g, (letter) => LOOKALIKES[letter])
    .replace(/[\p{P}\p{Sm}\p{Cf}\s]+/gu, " ")
    .trim();

/** Letters that people often type as others. @type {Record<string, string>} */
const LOOKALIKES = { ı: "i", đ: "d", ł: "l", œ: "oe", ß: "ss", ي: "ی", ك: "ک" };

/** In these alphabets, a word ends where the letters do. */
const SPACED_LETTER = /[a-z\p{Script=Cyrillic}]/u;

export class Reader {
  /** What each phrase stands for. A later entry replaces an earlier one. @type {Map<string, string>} */
  #meanings = new Map();

  /** @param {Words} words */
  constructor({ cards, suits, commands }) {
    const learn = (/** @type {string} */ phrase, /** @type {string} */ meaning) =>
      this.#meanings.set(plain(phrase), meaning);
    const starts = startsOf(suits);
    // In some languages a suit begins like the "to" of "3 to 5".
    const fillers = commands.filler.map(plain);
    for (const card of CARDS) {
      const [rank, suit] = card;
      for (const mark of rank === "T" ? ["10", "t"] : [rank]) {
        for (const [start, suitMeant] of starts)
          if (suitMeant === suit || suitMeant === TWO_SUITS)
            for (const gap of fillers.includes(start) ? [""] : ["", " "])
              learn(mark + gap + start, suitMeant === suit ? card : TWO_SUITS);
        for (const name of [...suits[suit], ...SUIT_SIGNS[suit].slice(1)]) {
          for (const gap of ["", " ", ...commands.filler.flatMap((word) => [word, ` ${word} `])]) {
            learn(mark + gap + name, card);
            learn(name + gap + mark, card);
          }
        }
      }
    }
    for (const [card, name] of Object.entries(cards)) learn(name, card);
    COLUMN_PLACES.forEach((place, at) => learn(String(at + 1), place));
    // English works in every language, for anyone whose keyboard lacks their own letters.
    for (const name of Object.keys(commands)) learn(name, name);
    for (const [name, words] of Object.entries(commands))
      for (const word of words) learn(word, name);
  }

  /** @param {string} line @returns {Command} */
  read(line) {
    for (const reading of this.#readingsOf(plain(line))) {
      const command = commandOf(reading.filter((part) => part !== FILLER && part !== "column"));
      if (command) return command;
    }
    if (/^[?？؟]$/.test(line.trim())) return { word: "help" };
    return { problem: gettext("“%(text)s” is no move or question.", { text: line.trim() }) };
  }

  /** Each way to cut the text into phrases, those with the longest first.
   * @param {string} text @param {number} most A command has only so many phrases.
   * @returns {Generator<string[]>} */
  *#readingsOf(text, most = 10) {
    if (!text) yield [];
    for (let end = text.length; most && end > 0; end--) {
      const [last, next = ""] = [text[end - 1], text[end]];
      const splitsWord = [SPACED_LETTER, /\d/].some((kind) => kind.test(last) && kind.test(next));
      const meaning = !splitsWord && this.#meanings.get(text.slice(0, end));
      if (!meaning) continue;
      for (const rest of this.#readingsOf(text.slice(end).trim(), most - 1))
        yield [meaning, ...rest];
    }
  }
}

/** @param {string} part */
const isPlace = (part) => CARDS.includes(part) || COLUMN_PLACES.includes(part);

/** @param {string[]} parts @returns {Command | null} */
function commandOf(parts) {
  const [first, second] = parts;
  if (!first || parts.length > 2) return null;
  if (parts.includes(TWO_SUITS))
    return { problem: gettext("Two suits begin like that. Type more of the suit’s name.") };
  if (!second && CARDS.includes(first)) return { from: first };
  if (!second)
    return QUESTIONS.includes(first) || isPlace(first) ? { question: first } : { word: first };
  const isMove = (isPlace(first) || first === "waste") && (isPlace(second) || second === "up");
  return isMove ? { from: first, to: second === "up" ? FOUNDATION : second } : null;
}

/** Every start of a suit's name, where words have such ends. The English letters count where the language leaves them free.
 * @param {Words["suits"]} suits */
function startsOf(suits) {
  /** @type {Map<string, string>} */
  const starts = new Map();
  for (const [suit, names] of Object.entries(suits))
    for (const name of names.map(plain))
      for (let end = SPACED_LETTER.test(name) ? 1 : name.length; end <= name.length; end++) {
        const start = name.slice(0, end);
        starts.set(start, (starts.get(start) ?? suit) === suit ? suit : TWO_SUITS);
      }
  for (const [suit, [letter]] of Object.entries(SUIT_SIGNS))
    if (!starts.has(letter)) starts.set(letter, suit);
  return starts;
}

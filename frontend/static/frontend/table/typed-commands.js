/** Carries out what is typed in the field. */
/** @import {Command} from "../typed/reading.js" */
/** @import {Table} from "./controller.js" */
import { BEST, STOCK, partsOf } from "../engine/moves.js";
import { isUp } from "../engine/position.js";
import { answer } from "../typed/answers.js";
import { moveFor } from "../typed/moves.js";
import { Reader } from "../typed/reading.js";
import { WORDS, helpText, shortHelp } from "../typed/words.js";
import { gettext } from "../ui/i18n.js";
import { say } from "../ui/notices.js";
import { REFUSALS } from "../ui/wording.js";

/** Silence would leave someone who cannot see the buttons wondering. @type {Record<string, string>} */
const WHY_NOT = {
  undo: gettext("There is no move to undo."),
  redo: gettext("There is no move to redo."),
  finish: gettext("Finish needs every column face up, and a win that it can find."),
};

/** @param {string} text */
const reply = (text) => say(text, { lasting: true });

/** @param {Table} table @param {Record<string, () => unknown>} actions @param {Command} command */
function carryOut(table, actions, command) {
  const { game, live } = table;
  const word = "word" in command ? command.word : "";
  if ("problem" in command) return reply(`${command.problem} ${shortHelp()}`);
  if (word === "help") return reply(helpText());
  if (word === "new") return actions.new();
  if (game.status === "won") return reply(gettext("You won!"));
  if (word === "pause") return actions.pause();
  if (!table.playable) return reply(REFUSALS.paused);
  if ("from" in command) {
    const { move, problem } = moveFor(live.position, command);
    if (!move) return reply(problem ?? "");
    const [card, place] = partsOf(move);
    return place === BEST && !isUp(live.position, card)
      ? table.send(card, reply)
      : table.play(move, reply);
  }
  if ("question" in command) return reply(answer(live.position, command.question));
  if (word === "draw") return table.play(STOCK, reply);
  if (word === "up") return table.sendAllUp();
  return word in WHY_NOT && !table.can(word) ? reply(WHY_NOT[word]) : actions[word]();
}

/** Made at the first line, since it learns thousands of phrases. @type {Reader | undefined} */
let reader;

export const placeholder = shortHelp();

/** @param {Table} table @param {Record<string, () => unknown>} actions @param {string} line */
export function obey(table, actions, line) {
  reader ??= new Reader(WORDS);
  carryOut(table, actions, reader.read(line));
}

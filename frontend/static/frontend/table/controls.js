/** What the table's buttons, keys and typed commands do. */
/** @import {GameScreen} from "./game-screen.js" */
import { ask } from "../ui/dialogs.js";
import { find } from "../ui/dom.js";
import { gettext } from "../ui/i18n.js";
import { say } from "../ui/notices.js";
import { clickForSecondFingers } from "./second-finger.js";
import { keepFocusOnTable, listenForKeys } from "./shortcuts.js";
import { connectTypedField } from "./typed-field.js";

/** @param {GameScreen} gameScreen */
export function connectControls({ table, options, dealing, coach, hints }) {
  const { board } = table;
  const refuseHelp = () =>
    table.game.challenge && say(gettext("A challenge has no hints and no coach."));
  /** By their `data-action`. @type {Record<string, () => unknown>} */
  const buttons = {
    new: () => dealing.offer(),
    again: () => dealing.offer(),
    "stuck-new": () => dealing.offer(),
    "stuck-back": () => coach.goBack(),
    undo: () => table.step(-1),
    redo: () => table.step(1),
    finish: () => table.finish(),
    pause: () => table.togglePause(),
    resume: () => table.togglePause(),
    hint: () => (table.can("hint") ? hints.show() : refuseHelp()),
    why: () => (table.can("hint") ? hints.explain() : refuseHelp()),
    coach: () => (table.can("coach") ? coach.toggle() : refuseHelp()),
    options: () => ask("options"),
    cancel: () => board.letGo(),
    "stop-dealing": () => dealing.cancel(),
  };
  for (const [name, action] of Object.entries(buttons))
    find(`[data-action="${name}"]`).onclick = action;
  const keys = {
    ...buttons,
    draw: () => table.draw(),
    up: () => board.sendUp(),
    allUp: () => table.sendAllUp(),
  };
  const type = connectTypedField(table, keys);
  listenForKeys(board, { ...keys, type }, () => options.values.letter_keys);
  keepFocusOnTable(board, find(".felt"));
  clickForSecondFingers();
}

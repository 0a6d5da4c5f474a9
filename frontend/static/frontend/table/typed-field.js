/** The field for typed moves and questions. A screen reader passes every key to a field. */
/** @import {Table} from "./controller.js" */
import { find, findAll } from "../ui/dom.js";
import { gettext } from "../ui/i18n.js";
import { say } from "../ui/notices.js";

/** Most players never type, so the words come after the cards, unless they are needed sooner. */
const LOAD_AFTER_MS = 1500;

/** @param {Table} table @param {Record<string, () => unknown>} actions
 * @returns {() => Promise<void>} Puts the focus in the field. */
export function connectTypedField(table, actions) {
  const field = /** @type {HTMLInputElement} */ (find("#typed"));
  const toCards = () => table.board.focus.enter("stock");

  async function load() {
    const commands = await import("./typed-commands.js").catch(() => null);
    field.placeholder = commands?.placeholder ?? "";
    return commands;
  }

  /** Screen readers say the placeholder as the focus arrives, so that comes first. */
  async function enter() {
    if (!field.placeholder) await load();
    field.focus();
  }

  setTimeout(load, LOAD_AFTER_MS);
  field.onfocus = load;
  field.onkeydown = async ({ key, isComposing }) => {
    if (key === "Escape" && !isComposing) toCards();
    const line = field.value.trim();
    if (key !== "Enter" || isComposing || !line) return;
    field.value = "";
    const commands = await load();
    if (!commands) return say(gettext("The server could not be reached. Please try again."));
    // Once the key is spent, or it would also press a button in any dialog that this opens.
    setTimeout(() => commands.obey(table, actions, line));
  };
  // The field would fold away as it lost the focus, and move the button from under the pointer.
  find(".notices").onmousedown = (event) => {
    if (document.activeElement === field && event.target !== field) event.preventDefault();
  };
  for (const link of findAll("[data-goes-to]"))
    link.onclick = (event) => {
      event.preventDefault();
      if (link.dataset.goesTo === "typed") void enter();
      else toCards();
    };
  return enter;
}

/** The field for typed moves and questions. A screen reader passes every key to a field. */
/** @import {Table} from "./controller.js" */
import { find, findAll } from "../ui/dom.js";

/** Most players never type, so the words come after the cards, unless they are needed sooner. */
const LOAD_AFTER_MS = 1500;

/** @param {Table} table @param {Record<string, () => unknown>} actions
 * @returns {() => Promise<void>} Puts the focus in the field. */
export function connectTypedField(table, actions) {
  const field = /** @type {HTMLInputElement} */ (find("#typed"));
  const toCards = () => table.board.focus.enter("stock");

  async function load() {
    const commands = await import("./typed-commands.js");
    field.placeholder = commands.placeholder;
    return commands;
  }

  /** Screen readers say the placeholder as the focus arrives, so that comes first. */
  async function enter() {
    if (!field.placeholder) await load();
    field.focus();
  }

  setTimeout(() => load().catch(() => {}), LOAD_AFTER_MS);
  field.onfocus = load;
  field.onkeydown = async ({ key, isComposing }) => {
    if (key === "Escape" && !isComposing) toCards();
    const line = field.value.trim();
    if (key !== "Enter" || isComposing || !line) return;
    field.value = "";
    const { obey } = await load();
    // Once the key is spent, or it would also press a button in any dialog that this opens.
    setTimeout(() => obey(table, actions, line));
  };
  for (const link of findAll("[data-goes-to]"))
    link.onclick = (event) => {
      event.preventDefault();
      if (link.dataset.goesTo === "typed") void enter();
      else toCards();
    };
  return enter;
}

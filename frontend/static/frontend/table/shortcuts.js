/** The keyboard beyond the cards themselves. */
/** @import {Board} from "../board/board.js" */
import { isPlain, isTyped, letterOf } from "../ui/keys.js";

/** @type {Record<string, string>} */
const LETTERS = { a: "up", d: "draw", f: "allUp", h: "hint", p: "pause", t: "type", u: "undo" };
const MAY_REPEAT = ["draw", "undo", "redo"];

/** @param {Board} board @param {Record<string, () => unknown>} actions
 * @param {() => boolean} lettersAllowed Speech input types letters, so they can be turned off.
 * @param {HTMLElement} scope The keys work only while focus is in here. */
export function listenForKeys(board, actions, lettersAllowed, scope = document.body) {
  addEventListener("keydown", (event) => {
    if (document.querySelector("dialog[open], .menu[open]") || event.defaultPrevented) return;
    if (isTyped(event) || !scope.contains(document.activeElement)) return;
    if (event.key === "Escape") return board.letGo();
    const sideways = event.key === "ArrowLeft" || event.key === "ArrowRight";
    if (sideways && isPlain(event) && document.activeElement === document.body)
      return board.focus.enter("t1");
    const name = actionOf(event, lettersAllowed());
    if (!name || !actions[name]) return;
    event.preventDefault();
    if (!event.repeat || MAY_REPEAT.includes(name)) actions[name]();
  });
}

/** @param {KeyboardEvent} event @param {boolean} lettersAllowed */
function actionOf(event, lettersAllowed) {
  const letter = letterOf(event);
  if (isPlain(event)) return lettersAllowed ? LETTERS[letter] : undefined;
  if (event.altKey) return undefined;
  if (letter === "z") return event.shiftKey ? "redo" : "undo";
  return letter === "y" && event.ctrlKey ? "redo" : undefined;
}

/** A button that hides itself would leave the keyboard nowhere. @param {Board} board @param {HTMLElement} felt */
export function keepFocusOnTable(board, felt) {
  felt.addEventListener("focusout", ({ target, relatedTarget }) => {
    const vanished =
      target instanceof HTMLElement &&
      target.matches("button, a, .next") &&
      !target.getClientRects().length;
    if (vanished && !relatedTarget) board.focus.enter("stock");
  });
}

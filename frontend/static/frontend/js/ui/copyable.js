/** A line of text with a button that copies it. */
import { find, setText } from "./dom.js";
import { gettext } from "./i18n.js";

/** @param {string} name @param {string} text Empty hides it. */
export function showCopyable(name, text) {
  const box = find(`[data-copyable="${name}"]`);
  const [code, button] = [find("code", box), find("button", box)];
  box.hidden = !text;
  setText(code, text);
  setText(button, gettext("Copy"));
  button.onclick = async () => {
    try {
      await navigator.clipboard.writeText(text);
      setText(button, gettext("Copied"));
    } catch {
      // Plain HTTP has no clipboard, so leave the text ready for the player's own copy command.
      getSelection()?.selectAllChildren(code);
      setText(button, gettext("Selected"));
    }
  };
}

/** A line of text with a button that copies it, or hands it to the system's share sheet. */
import { find, setText } from "./dom.js";
import { gettext } from "./i18n.js";

/** @param {string} name @param {string} text Empty hides it. @param {{share?: boolean}} manner */
export function showCopyable(name, text, { share = false } = {}) {
  const box = find(`[data-copyable="${name}"]`);
  const [code, button] = [find("code", box), find("button", box)];
  box.hidden = !text;
  box.classList.remove("shown");
  setText(code, text);
  setText(button, share ? gettext("Share") : gettext("Copy"));
  button.onclick = async () => {
    if (share && (await wasShared(text))) return;
    box.classList.add("shown");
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

/** Closing the sheet counts too. @param {string} text */
export const wasShared = async (text) =>
  navigator.share?.({ text }).then(
    () => true,
    (error) => error.name === "AbortError",
  );

import { find, findAll, setAttributes } from "./dom.js";

/** Taps that come closer together than this are one run of play. */
const RUN_OF_TAPS_MS = 700;
let pressedAt = -Infinity;
addEventListener("pointerdown", () => (pressedAt = performance.now()), { capture: true });

/** @param {string} name */
export const dialog = (name) => /** @type {HTMLDialogElement} */ (find(`[data-dialog="${name}"]`));

/** Resolves to the chosen button's value, or "" if the dialog is dismissed.
 * @param {string} name @returns {Promise<string>} */
export function ask(name) {
  const box = dialog(name);
  if (box.open) return Promise.resolve("");
  box.returnValue = "";
  // A sandboxed frame may not submit forms, not even a dialog's.
  box.onclick = (event) => {
    const { target } = event;
    if (!(target instanceof HTMLButtonElement) || target.type !== "submit") return;
    event.preventDefault();
    if (!target.hasAttribute("aria-disabled")) box.close(target.value);
  };
  box.showModal();
  return new Promise((resolve) =>
    // After the frame in which it closes, so that what follows does not hold that up.
    box.addEventListener("close", () => setTimeout(resolve, 0, box.returnValue), { once: true }),
  );
}

/** For a dialog that opens by itself, while keys and taps may still be meant for the cards. Its
 * title takes the focus, and its buttons wait for a pause in the tapping. @param {string} name */
export function interrupt(name) {
  const box = dialog(name);
  const answer = ask(name);
  const title = find("h2", box);
  title.tabIndex = -1;
  title.focus();
  const wait = () => {
    const left = box.open ? pressedAt + RUN_OF_TAPS_MS - performance.now() : 0;
    for (const button of findAll("button", box))
      setAttributes(button, { "aria-disabled": left > 0 ? "true" : null });
    if (left > 0) setTimeout(wait, left);
  };
  wait();
  return answer;
}

import { find } from "./dom.js";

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
    box.close(target.value);
  };
  box.showModal();
  return new Promise((resolve) =>
    // After the frame in which it closes, so that what follows does not hold that up.
    box.addEventListener("close", () => setTimeout(resolve, 0, box.returnValue), { once: true }),
  );
}

/** A button that waits for the server shows it, and acts once however often it is pressed. */
import { setAttributes } from "./dom.js";

/** @param {HTMLElement} button @param {() => Promise<unknown>} act */
export function onPress(button, act) {
  button.onclick = async ({ detail }) => {
    if (detail > 1 || button.hasAttribute("aria-busy")) return;
    await whileBusy(button, act);
  };
}

/** @param {Element | null} button @param {() => Promise<unknown>} act */
export async function whileBusy(button, act) {
  /** @param {string | null} value */
  const mark = (value) =>
    button && setAttributes(button, { "aria-busy": value, "aria-disabled": value });
  mark("true");
  try {
    await act();
  } finally {
    mark(null);
  }
}

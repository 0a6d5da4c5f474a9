/** A field for a link's code. A home-screen app has no address bar, and links open outside it. */
import { find } from "./dom.js";
import { pagePath } from "./i18n.js";

/** The code in a link, or in the code alone, with whatever a message has put around it. @param {string} typed */
export const codeIn = (typed) =>
  /[\w-]{1,43}/.exec(typed.slice(typed.indexOf("#") + 1).replace(/\s/g, ""))?.[0] ?? "";

export function connectCodeField() {
  const form = /** @type {HTMLFormElement} */ (find("[data-code-field]"));
  form.onsubmit = (event) => {
    event.preventDefault();
    location.assign(pagePath(`join/#${codeIn(String(new FormData(form).get("code")))}`));
  };
}

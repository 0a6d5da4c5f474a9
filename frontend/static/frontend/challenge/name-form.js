/** A form that sends a player's name. The browser remembers the name for the next one. */
/** @import {Api} from "../sync/http.js" */
/** @import {Store} from "../sync/store.js" */
import { Refused, Unreachable } from "../sync/http.js";
import { openSession } from "../sync/session.js";
import { whileBusy } from "../ui/buttons.js";
import { find, setText } from "../ui/dom.js";
import { gettext } from "../ui/i18n.js";
import { cookieOpener } from "../ui/session.js";

/** Do something that the server may refuse, and say why if it does.
 * @param {() => Promise<unknown>} act @param {Element | null} button The one that waits for it. */
export async function attempt(act, button = null) {
  const [problem, main] = [find(".problem"), find("main")];
  if (main.ariaBusy) return;
  main.ariaBusy = "true";
  setText(problem, "");
  try {
    await whileBusy(button, act);
  } catch (error) {
    if (!(error instanceof Refused || error instanceof Unreachable)) throw error;
    const failed = gettext(
      "That did not work. Check your connection and that cookies are allowed, then try again.",
    );
    setText(problem, error instanceof Refused ? error.message.replace(/^name: /, "") : failed);
  } finally {
    main.ariaBusy = null;
  }
}

/** @param {Store} store @param {Api} api @param {(fields: Record<string, string>) => Promise<unknown>} send */
export function connectNameForm(store, api, send) {
  const form = /** @type {HTMLFormElement} */ (find("[data-name-form]"));
  /** @type {HTMLInputElement} */ (find('[name="name"]', form)).value ||= store.saved.name ?? "";
  form.onsubmit = (event) => {
    event.preventDefault();
    const fields = /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)));
    void attempt(async () => {
      await openSession(store, cookieOpener(api));
      store.update((saved) => (saved.name = fields.name));
      await send(fields);
    }, event.submitter);
  };
}

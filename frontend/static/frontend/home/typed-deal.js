/** The field that takes a deal's number, a link to it, or its cards. */
/** @import {Ruleset} from "../engine/ruleset.js" */
/** @import {Table} from "../table/controller.js" */
import { rulesetOf } from "../engine/ruleset.js";
import { Refused, Unreachable } from "../sync/http.js";
import { find, setText } from "../ui/dom.js";
import { gettext, pagePath } from "../ui/i18n.js";
import { dealLink } from "../table/sharing.js";

/** The address that opens it. Only a plain number or a daily link needs no server to read it.
 * @param {string} text @param {Table} table */
async function addressOf(text, { game, live }) {
  /** @type {Ruleset} */
  const usual = rulesetOf(game);
  const daily = /\?daily=\S*/.exec(text);
  if (daily) return pagePath(daily[0]);
  if (/^[1-9]\d{0,11}$/.test(text)) return dealLink({ ...usual, deal: Number(text), deck: "" });
  const read = await live.api.call("POST", "deals/read/", { text });
  return dealLink(read.draw ? read : { ...read, ...usual });
}

/** @param {Table} table */
export function connectDealField(table) {
  const form = /** @type {HTMLFormElement} */ (find('[data-deal="form"]'));
  const field = /** @type {HTMLTextAreaElement} */ (find("textarea", form));
  const fault = find("#deal-fault");
  field.oninput = () => {
    field.rows = Math.min(field.value.split("\n").length, 9);
    fault.hidden = true;
  };
  // Enter sends a single line, and goes on to the next in anything longer.
  field.onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing || field.rows > 1) return;
    event.preventDefault();
    form.requestSubmit();
  };
  form.onsubmit = async (event) => {
    event.preventDefault();
    try {
      location.assign(await addressOf(field.value.trim(), table));
    } catch (error) {
      if (!(error instanceof Refused || error instanceof Unreachable)) throw error;
      fault.hidden = false;
      setText(
        fault,
        error instanceof Refused
          ? error.message.replace(/^text: /, "")
          : gettext("The server could not be reached. Please try again."),
      );
    }
  };
}

/** The field that takes a deal's number, a link to it, or its cards. */
/** @import {Ruleset} from "../engine/ruleset.js" */
/** @import {Table} from "../table/controller.js" */
import { RULESETS, rulesetOf } from "../engine/ruleset.js";
import { Refused, Unreachable } from "../sync/http.js";
import { find, setText } from "../ui/dom.js";
import { formatDay, formatNumber, gettext, pagePath } from "../ui/i18n.js";
import { dealLink, dealName } from "../table/sharing.js";

/** With any marks between its thousands, and in Persian or Arabic digits too. */
const NUMBER =
  "#?(\\p{Nd}{1,12}|\\p{Nd}{1,3}(?:[,.\\s\\u066c]\\p{Nd}{2,3})*[,.\\s\\u066c]\\p{Nd}{3})";

/** @param {string} text */
const numberIn = (text) =>
  Number(
    text
      .replace(/[\u0660-\u0669\u06f0-\u06f9]/g, (d) => `${d.charCodeAt(0) % 16}`)
      .replace(/\D/g, ""),
  );

/** A number alone, or in the sentence by which this page names a deal.
 * @param {string} text @param {Ruleset} usual */
function numberedIn(text, usual) {
  const [deal, date] = [111, "2222-02-22"];
  const forms = RULESETS.flatMap((mode) =>
    [null, date].map((day) => {
      const plain = dealName({ ...mode, deal, date: day }).replace(formatDay(date), "@");
      const escaped = plain.replace(/[.。]$/, "").replace(/[.*+?^$()|[\]\\]/g, "\\$&");
      return { mode, form: escaped.replace(formatNumber(deal), NUMBER).replace("@", ".+") };
    }),
  );
  for (const { mode, form } of [{ mode: usual, form: NUMBER }, ...forms]) {
    const number = numberIn(new RegExp(`^${form}[.。]?$`, "iu").exec(text)?.[1] ?? "");
    if (number && number < 1e12) return { ...mode, deal: number, deck: "" };
  }
  return null;
}

/** The address that opens it. Only a deal's cards or its link need the server to read them.
 * @param {string} text @param {Table} table */
async function addressOf(text, { game, live }) {
  const usual = rulesetOf(game);
  const page = /\?daily=\S*|challenges\/[\da-f-]{36}/i.exec(text)?.[0];
  if (page) return pagePath(page.startsWith("?") ? page : `${page.toLowerCase()}/`);
  const numbered = numberedIn(text, usual);
  if (numbered) return dealLink(numbered);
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

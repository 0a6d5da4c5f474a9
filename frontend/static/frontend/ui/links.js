/** Making a link for another device or a recovery link, and the dialog that shows it. */
/** @import {Api} from "../sync/http.js" */
import { showCopyable, wasShared } from "./copyable.js";
import { ask, dialog } from "./dialogs.js";
import { find, findAll } from "./dom.js";
import { download } from "./download.js";
import { gettext } from "./i18n.js";

/** Long, since a second try would end the link that a slow first one is bringing. */
const DEADLINE_MS = 30000;

/** @param {Api} api @param {boolean} recovery */
export async function showNewLink(api, recovery) {
  // A recovery link replaces the last, so once asked for it has to arrive. Others would pile up.
  const request = /** @type {const} */ (["POST", "me/links/", { recovery }, DEADLINE_MS]);
  const { url, qr } = await (recovery ? api.retry(...request) : api.call(...request));
  const box = dialog("link");
  for (const part of findAll("[data-link]", box))
    part.hidden = (part.dataset.link === "recovery") !== recovery;
  find("img", box).setAttribute("src", qr);
  find('[value="done"]', box).classList.toggle("primary", !recovery);
  showCopyable("link", url);

  const title = gettext("Your recovery link");
  const advice = gettext("Open this link to get your Solitaire games back. Keep it private.");
  const text = `${advice}\n${url}\n`;
  find('[data-action="save-link"]').onclick = () => download("solitaire-recovery.txt", text);
  find('[data-action="send-link"]').onclick = async () => {
    const mail = `mailto:?subject=${encodeURIComponent(title)}&body=${encodeURIComponent(text)}`;
    if (!(await wasShared(text))) location.assign(mail);
  };
  await ask("link");
}

/** An embed's player takes or erases their games here, since /data/ knows only the site's cookie. */
/** @import {LiveGame} from "../sync/live-game.js" */
import { Refused, SOLVER_DEADLINE_MS, Unreachable } from "../sync/http.js";
import { onPress } from "../ui/buttons.js";
import { ask, dialog } from "../ui/dialogs.js";
import { find } from "../ui/dom.js";
import { download } from "../ui/download.js";
import { gettext } from "../ui/i18n.js";
import { say } from "../ui/notices.js";

/** @param {() => Promise<void>} act */
const attempt = (act) => async () => {
  try {
    await act();
  } catch (error) {
    if (!(error instanceof Refused || error instanceof Unreachable)) throw error;
    dialog("options").close(); // it would cover the notice
    const unreached = gettext("The server could not be reached. Please try again.");
    say(error instanceof Refused ? error.message : unreached);
  }
};

/** @param {LiveGame} live @param {() => Promise<void>} erase */
export function connectEmbedData({ api, store, sender }, erase) {
  find('[data-action="options"]').addEventListener("click", () => {
    find("[data-own-data]").hidden = !store.saved.device;
  });
  async function takeAll() {
    await sender.flush();
    const all = await api.call("GET", "me/export/", undefined, SOLVER_DEADLINE_MS);
    download("solitaire.json", JSON.stringify(all));
  }
  async function eraseAll() {
    if (await ask("erase")) await erase();
  }
  onPress(find('[data-action="export"]'), attempt(takeAll));
  onPress(find('[data-action="erase"]'), attempt(eraseAll));
}

/** After a few wins, and only once, offers the link that outlasts a cleared browser. */
/** @import {Table} from "../table/controller.js" */
import { ifAnswered } from "../sync/http.js";
import { isUnsent } from "../sync/saved-game.js";
import { onPress } from "../ui/buttons.js";
import { find } from "../ui/dom.js";
import { gettext } from "../ui/i18n.js";
import { showNewLink } from "../ui/links.js";
import { say } from "../ui/notices.js";

const WINS = 3;

/** @param {Table} table */
export function offerRecovery(table) {
  const { store, api } = table.live;
  const offer = find("[data-recovery-offer]");
  let askedAt = "";

  /** Null if the server does not say. */
  const hasLink = async () =>
    (await ifAnswered(api.call("GET", "me/devices/")))?.results.some(
      (/** @type {{kind: string}} */ { kind }) => kind === "recovery",
    ) ?? null;

  table.on("sync", async () => {
    const { game } = table;
    const { results, recoveryOffered } = store.saved;
    if (game.key !== askedAt) offer.hidden = true;
    if (recoveryOffered || game.status !== "won" || game.key === askedAt || isUnsent(game)) return;
    if (Object.values(results ?? {}).reduce((sum, { won }) => sum + won, 0) < WINS) return;
    askedAt = game.key;
    const has = await hasLink();
    if (has === null || table.game.key !== game.key || document.hidden) return;
    offer.hidden = has;
    store.update((saved) => (saved.recoveryOffered = true));
  });

  onPress(find("button", offer), async () => {
    // One that another device has made since must not be replaced unasked.
    const has = await hasLink();
    if (has === null) return say(gettext("The server could not be reached. Please try again."));
    if (!has) await ifAnswered(showNewLink(api, true));
    offer.hidden = true;
    find('[data-action="again"]').focus();
  });
}

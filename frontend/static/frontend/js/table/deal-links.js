/** The front page's links to the deal in play, and to reviews. */
/** @import {Snapshot} from "../engine/types.js" */
/** @import {Table} from "./controller.js" */
import { find, setAttributes, setText } from "../ui/dom.js";
import { pagePath } from "../ui/i18n.js";
import { showCopyable } from "../ui/copyable.js";
import { dealLink, dealName } from "./sharing.js";

/** @param {Table} table */
export function keepLinksCurrent(table) {
  table.onChange((game, before) => {
    showReviewLinks(game, before);
    if (game.id !== before?.id) showDeal(game);
  });
}

/** A won game links to its review; so does a fresh deal, to the game that was just left.
 * @param {Snapshot} game @param {Snapshot | null} before */
function showReviewLinks(game, before) {
  const link = find('[data-review-link="last"]');
  if (before && before.id !== game.id) {
    link.hidden = !before.started || before.status === "won";
    setAttributes(link, { href: pagePath(`games/${before.id}/`) });
  }
  if (game.started) link.hidden = true;
  setAttributes(find('[data-review-link="won"]'), { href: pagePath(`games/${game.id}/`) });
}

/** @param {Snapshot} game */
function showDeal(game) {
  setText(find('[data-deal="name"]'), dealName(game));
  showCopyable("deal", dealLink(game));
  setAttributes(find('[data-deal="form"] [name="draw"]'), { value: String(game.draw) });
}

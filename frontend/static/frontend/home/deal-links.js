/** The front page's links to the deal in play, and to reviews. */
/** @import {SavedGame} from "../sync/saved-game.js" */
/** @import {Table} from "../table/controller.js" */
import { find, setAttributes, setText } from "../ui/dom.js";
import { pagePath } from "../ui/i18n.js";
import { showCopyable } from "../ui/copyable.js";
import { dealLink, dealName } from "../table/sharing.js";

/** @param {Table} table */
export function keepLinksCurrent(table) {
  table.onChange((game, before) => {
    showReviewLinks(table, before);
    if (game.key !== before?.key || game.date !== before.date) showDeal(game);
  });
}

/** A won game links to its review; so does a fresh deal, to the game that was just left.
 * @param {Table} table @param {SavedGame | null} before */
function showReviewLinks({ game, live }, before) {
  const link = find('[data-review-link="last"]');
  if (before && before.key !== game.key) {
    // After a lost cookie, the game that was here is another player's.
    const { games, recent } = live.store.saved;
    const isOwn = [...games, ...recent].some(({ id }) => id === before.id);
    link.hidden = !isOwn || !before.startedAt || before.status === "won";
    setAttributes(link, { href: pagePath(`games/${before.id}/`) });
  }
  if (game.startedAt || game.challenge) link.hidden = true;
  setAttributes(find('[data-review-link="won"]'), { href: pagePath(`games/${game.id}/`) });
}

/** @param {SavedGame} game */
function showDeal(game) {
  setText(find('[data-deal="name"]'), dealName(game));
  showCopyable("deal", dealLink(game), { share: true });
  setAttributes(find('[data-deal="form"] [name="draw"]'), { value: String(game.draw) });
  setAttributes(find('[data-deal="form"] [name="passes"]'), { value: String(game.passes ?? "") });
}

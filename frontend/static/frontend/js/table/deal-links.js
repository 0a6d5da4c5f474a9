/** The front page's links to the deal in play, and to reviews. */
/** @import {SavedGame} from "../sync/saved-game.js" */
/** @import {Table} from "./controller.js" */
import { queryOf } from "../engine/ruleset.js";
import { find, setAttributes, setText } from "../ui/dom.js";
import { pagePath } from "../ui/i18n.js";
import { showCopyable } from "../ui/copyable.js";
import { dealLink, dealName } from "./sharing.js";

/** @param {Table} table */
export function keepLinksCurrent(table) {
  // A plain number needs no server to read it.
  const form = /** @type {HTMLFormElement} */ (find('[data-deal="form"]'));
  form.onsubmit = (event) => {
    const typed = String(new FormData(form).get("number")).trim();
    if (!/^[1-9]\d{0,11}$/.test(typed)) return;
    event.preventDefault();
    location.assign(pagePath(`deal/${typed}/?${queryOf(table.game)}`));
  };
  table.onChange((game, before) => {
    showReviewLinks(game, before);
    if (game.key !== before?.key || game.date !== before.date) showDeal(game);
  });
}

/** A won game links to its review; so does a fresh deal, to the game that was just left.
 * @param {SavedGame} game @param {SavedGame | null} before */
function showReviewLinks(game, before) {
  const link = find('[data-review-link="last"]');
  if (before && before.key !== game.key) {
    link.hidden = !before.startedAt || before.status === "won";
    setAttributes(link, { href: pagePath(`games/${before.id}/`) });
  }
  if (game.startedAt) link.hidden = true;
  setAttributes(find('[data-review-link="won"]'), { href: pagePath(`games/${game.id}/`) });
}

/** @param {SavedGame} game */
function showDeal(game) {
  setText(find('[data-deal="name"]'), dealName(game));
  showCopyable("deal", dealLink(game), { share: true });
  setAttributes(find('[data-deal="form"] [name="draw"]'), { value: String(game.draw) });
  setAttributes(find('[data-deal="form"] [name="passes"]'), { value: String(game.passes ?? "") });
}

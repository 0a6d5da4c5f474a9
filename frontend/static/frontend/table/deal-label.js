/** The line under the felt that says what this deal is. */
/** @import {SavedGame} from "../sync/saved-game.js" */
/** @import {Table} from "./controller.js" */
import { find, setText } from "../ui/dom.js";
import { formatDay, gettext } from "../ui/i18n.js";
import { LEVEL_NAMES } from "../ui/names.js";

/** @param {SavedGame} game */
function labelOf({ kind, date, notes, status }) {
  if (date) return gettext("Daily deal, %(date)s", { date: formatDay(date) });
  if (kind === "winnable" || notes.proved || status === "won")
    return gettext("This deal can be won");
  return kind === "random"
    ? gettext("Random deal: it may not be winnable")
    : gettext("Chosen deal: it may not be winnable");
}

/** @param {Table} table */
export function labelDeal(table) {
  const label = find(".deal-kind");
  table.onChange((game) => {
    setText(label, [LEVEL_NAMES[game.level ?? ""], labelOf(game)].filter(Boolean).join(" · "));
    label.classList.toggle("daily", Boolean(game.date));
    find(".status .assisted").hidden = !game.assisted;
  });
}

/** The line under the felt that says what this deal is. */
/** @import {Table} from "./controller.js" */
import { find, setText } from "../ui/dom.js";
import { formatDay, gettext } from "../ui/i18n.js";
import { LEVEL_NAMES, modeName } from "../ui/names.js";

/** Once a win is in hand, there is no more to say of its chances. @param {Table} table */
function labelOf(table) {
  const { kind, date, notes, status, challenge } = table.game;
  if (date) return gettext("Daily deal, %(date)s", { date: formatDay(date) });
  if (challenge) return gettext("Challenge");
  if (status === "won" || table.can("finish")) return "";
  if (kind === "winnable" || notes.proved) return gettext("This deal can be won");
  return kind === "random"
    ? gettext("Random deal: it may not be winnable")
    : gettext("Chosen deal: it may not be winnable");
}

/** @param {Table} table */
export function labelDeal(table) {
  table.onChange((game) => {
    if (!game.notes.proved && (game.status === "won" || table.can("finish")))
      queueMicrotask(() => table.game.key === game.key && table.live.note({ proved: true }));
  });
  table.on("sync", () => {
    const { game } = table;
    const rest = [LEVEL_NAMES[game.level ?? ""], labelOf(table)].filter(Boolean).join(" · ");
    setText(find(".deal-kind .mode"), modeName(game) + (rest && " · "));
    setText(find(".deal-kind .mode + span"), rest);
    find(".status .assisted").hidden = !game.assisted;
  });
}

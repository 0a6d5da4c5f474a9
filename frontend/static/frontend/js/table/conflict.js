/** Asks which game to go on with, when this device and another have played different moves. */
/** @import {SavedGame} from "../sync/saved-game.js" */
/** @import {Table} from "./controller.js" */
import { Board } from "../board/board.js";
import { viewOf } from "../board/piles.js";
import { fromRecord, positionOf } from "../sync/saved-game.js";
import { ask, dialog } from "../ui/dialogs.js";
import { find, setText } from "../ui/dom.js";
import { formatTime, ngettext } from "../ui/i18n.js";
import { modeName } from "../ui/names.js";

/** @param {HTMLElement} side @param {SavedGame} game */
function showSide(side, game) {
  new Board(find(".board", side), null).show(viewOf(positionOf(game)), "still");
  const values = { mode: modeName(game), time: formatTime(game.elapsed) };
  setText(
    find(":scope > p", side),
    ngettext(
      "%(mode)s, %(count)s move, %(time)s",
      "%(mode)s, %(count)s moves, %(time)s",
      game.cursor,
      values,
    ),
  );
}

/** @param {Table} table */
export function askAboutConflicts(table) {
  const box = dialog("conflict");
  const template = /** @type {HTMLTemplateElement} */ (find("template", box));
  let asking = false;

  async function look() {
    const { conflict } = table.live.store.saved;
    if (!conflict && box.open) box.close(); // settled in another tab
    if (!conflict || asking) return;
    asking = true;
    const sides = /** @type {HTMLElement} */ (
      document.importNode(template.content.children[0], true)
    );
    template.after(sides);
    showSide(find('[data-side="here"]', sides), table.game);
    showSide(find('[data-side="there"]', sides), fromRecord(conflict));
    const choice = await ask("conflict");
    sides.remove();
    asking = false;
    if (choice === "here" || choice === "there") table.live.choose(choice);
    else void look();
  }
  table.on("sync", look);
}

/** Asks which game to go on with, when this device and another have played different moves. */
/** @import {SavedGame} from "../sync/saved-game.js" */
/** @import {Table} from "./controller.js" */
import { Board } from "../board/board.js";
import { viewOf } from "../board/piles.js";
import { fromRecord, originOf, positionOf } from "../sync/saved-game.js";
import { dialog, interrupt } from "../ui/dialogs.js";
import { find, setText } from "../ui/dom.js";
import { formatTime, ngettext } from "../ui/i18n.js";
import { modeName } from "../ui/names.js";

/** @param {HTMLElement} side @returns {(game: SavedGame) => void} */
function sideShower(side) {
  const board = new Board(find(".board", side), null);
  return (game) => {
    board.show(viewOf(positionOf(game)), "still");
    const values = { mode: modeName(game), time: formatTime(game.elapsed) };
    setText(
      find("[data-facts]", side),
      ngettext(
        "%(mode)s, %(count)s move, %(time)s",
        "%(mode)s, %(count)s moves, %(time)s",
        game.cursor,
        values,
      ),
    );
  };
}

/** @param {Table} table */
export function askAboutConflicts(table) {
  const box = dialog("conflict");
  const template = /** @type {HTMLTemplateElement} */ (find("template", box));
  /** Brings the open question up to date. @type {(() => void) | null} */
  let renew = null;

  async function look() {
    const { store } = table.live;
    if (!store.saved.conflict) return box.open && box.close(); // settled elsewhere
    if (renew) return renew();
    const sides = /** @type {HTMLElement} */ (
      document.importNode(template.content.children[0], true)
    );
    template.after(sides);
    const [showHere, showThere] = ["here", "there"].map((name) =>
      sideShower(find(`[data-side="${name}"]`, sides)),
    );
    renew = () => {
      if (!store.saved.conflict) return;
      const there = fromRecord(store.saved.conflict);
      const isOneGame = originOf(there) === originOf(table.game);
      showHere(table.game);
      showThere(there);
      find('[data-conflict="lines"]', box).hidden = !isOneGame;
      find('[data-conflict="games"]', box).hidden = isOneGame;
      find('[data-conflict="challenge"]', box).hidden = isOneGame || !there.challenge;
    };
    renew();
    const choice = await interrupt("conflict");
    sides.remove();
    renew = null;
    if (choice === "here" || choice === "there") table.live.choose(choice);
    else void look();
  }
  table.on("sync", look);
}

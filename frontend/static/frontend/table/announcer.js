/** Says and sounds what happens on the table. */
/** @import {Card} from "../engine/cards.js" */
/** @import {Table} from "./controller.js" */
import { describeChange, holding } from "./describe-move.js";
import { gettext } from "../ui/i18n.js";
import { announce } from "../ui/notices.js";
import { hasMoved } from "./controller.js";
import { sounds } from "./sounds.js";

/** @param {Table} table */
export function announcePlay(table) {
  let couldFinish = false;
  table.onChange((game, before) => {
    if (!before || !hasMoved(game, before)) return;
    const { sound, sentences } = describeChange(before, game);
    const canFinish = table.can("finish");
    if (canFinish && !couldFinish)
      sentences.push(gettext("Every column is face up. Finish can play the rest."));
    couldFinish = canFinish;
    sounds.play(sound);
    announce(sentences.join(" "));
  });
  table.on("refusal", () => sounds.play("refuse"));
  table.on("hold", (/** @type {Card | null} */ card) =>
    announce(holding(card, table.board.view.legal)),
  );
}

/** Says and sounds what happens on the table. */
/** @import {Card} from "../engine/cards.js" */
/** @import {Table} from "./controller.js" */
import { describeChange, holding, suggestion } from "./describe-move.js";
import { announce } from "../ui/notices.js";
import { hasMoved } from "./controller.js";
import { sounds } from "./sounds.js";

/** @param {Table} table */
export function announcePlay(table) {
  table.onChange((game, before) => {
    if (!before || !hasMoved(game, before)) return;
    const { sound, sentences } = describeChange(before, game);
    sounds.play(sound);
    announce(sentences.join(" "));
  });
  table.on("refusal", () => sounds.play("refuse"));
  table.on("advice", (move) => announce(suggestion(move)));
  table.on("hold", (/** @type {Card | null} */ card) =>
    announce(holding(card, table.board.view.legal)),
  );
}

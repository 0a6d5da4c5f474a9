/** Says and sounds what happens on the table. */
/** @import {Card} from "../engine/types.js" */
/** @import {Table} from "./controller.js" */
import { describeChange, holding, suggestion } from "./describe-move.js";
import { announce } from "../ui/notices.js";
import { sounds } from "./sounds.js";

/** @param {Table} table */
export function announcePlay(table) {
  table.onChange((game, before) => {
    if (!before || (game.id === before.id && game.version === before.version)) return;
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

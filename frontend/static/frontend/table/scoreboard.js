/** The score and the Vegas bank, for those who have asked for them. */
/** @import {Table} from "./controller.js" */
/** @import {Options} from "./options.js" */
import { keyOf } from "../engine/ruleset.js";
import { bankedBy, scoreOf } from "../sync/saved-game.js";
import { find, setText } from "../ui/dom.js";
import { formatNumber, gettext } from "../ui/i18n.js";

/** @param {Table} table @param {Options} options */
export function showScore(table, options) {
  table.on("sync", () => {
    const { game, live } = table;
    const { scoring } = options.values;
    const { standard, vegas, bonus } = scoreOf(game);
    const score = formatNumber(scoring === "vegas" ? vegas : standard + bonus);
    setText(find('[data-stat="score"]'), score);
    setText(find('[data-summary="score"]'), score);
    setText(
      find('[data-summary="bonus"]'),
      scoring === "standard" && bonus
        ? gettext("Time bonus: %(points)s", { points: formatNumber(bonus) })
        : "",
    );
    const bank = (live.store.saved.banks?.[keyOf(game)] ?? 0) + bankedBy(game);
    setText(
      find('[data-stat="bank"]'),
      scoring === "vegas" && game.passes
        ? gettext("Bank: %(points)s", { points: formatNumber(bank) })
        : "",
    );
  });
}

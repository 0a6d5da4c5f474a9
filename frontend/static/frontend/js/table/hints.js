/** The Hint button, and "No moves left", asked for or not. */
/** @import {Snapshot} from "../engine/types.js" */
/** @import {Coach} from "./coach.js" */
/** @import {Table} from "./controller.js" */
import { find } from "../ui/dom.js";
import { gettext } from "../ui/i18n.js";

export class Hints {
  #waysOut = find(".ways-out");
  /** How the cards lie apart from drawing, since which move, and whether that is a dead end. */
  #progress = { mark: "", since: 0, checked: false, stuck: false };
  #checking = false;

  /** @param {Table} table @param {Coach} coach */
  constructor(table, coach) {
    this.coach = coach;
    this.table = table;
    table.on("advicecleared", () => (this.#waysOut.hidden = true));
    table.onChange((game, before) => {
      // Going back may bring a card within reach again.
      if (before && game.moves < before.moves) this.#progress.mark = "";
      if (game.id !== before?.id || game.version !== before.version) void this.#watch(game);
    });
  }

  async show() {
    const hint = await this.table.consult("hint");
    if (!hint || hint === "outdated") return;
    if (hint.move) this.table.advise(hint.move, hint.message);
    else this.#sayStuck();
  }

  /** Check for a dead end after an idle pass through the stock. @param {Snapshot} game */
  async #watch({ id, board, moves, draw, can, status }) {
    if (!board || status !== "playing" || can.finish || this.coach.on) return;
    const talon = board.stock + board.waste.length;
    const mark = JSON.stringify([id, talon, board.foundations, board.tableau]);
    if (mark !== this.#progress.mark)
      this.#progress = { mark, since: moves, checked: false, stuck: false };
    const progress = this.#progress;
    if (progress.stuck) return this.#sayStuck();
    if (this.#checking || progress.checked || moves - progress.since < Math.ceil(talon / draw))
      return;

    this.#checking = true;
    const hint = await this.table.consult("hint", { quietly: true });
    this.#checking = false;
    if (hint === "outdated") return void this.#watch(this.table.game);
    // Drawing changes nothing about the answer, so there is no need to ask again.
    progress.checked = true;
    progress.stuck = Boolean(hint && !hint.move);
    if (progress.stuck) this.#sayStuck();
  }

  #sayStuck() {
    const { game } = this.table;
    this.table.advise(null, gettext("No moves left. An earlier choice might lead further."));
    find('[data-action="stuck-undo"]').hidden = !game.can.undo;
    find('[data-action="restart"]').hidden = game.deal === null;
    this.#waysOut.hidden = false;
  }
}

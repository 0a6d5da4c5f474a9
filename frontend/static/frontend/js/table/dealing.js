/** New deals, restarts and the mode switch. */
/** @import {Options} from "./options.js" */
/** @import {Table} from "./controller.js" */
import { dialog, ask } from "../ui/dialogs.js";
import { gettext } from "../ui/i18n.js";
import { say } from "../ui/notices.js";
import { find, findAll, setAttributes } from "../ui/dom.js";

/** @typedef {{draw?: number, kind?: string, deal?: number, date?: string}} Wanted */

export class Dealing {
  /** @param {Table} table @param {Options} options */
  constructor(table, options) {
    this.table = table;
    this.options = options;
    const winnable = find('[data-action="winnable"]');
    options.watch(() =>
      setAttributes(winnable, { "aria-checked": String(options.values.winnable) }),
    );
    for (const button of findAll("[data-draw]")) {
      button.onclick = () => this.#switchMode(Number(button.dataset.draw));
    }
    table.onChange((game) => {
      for (const button of findAll("[data-draw]")) {
        setAttributes(button, {
          "aria-pressed": String(Number(button.dataset.draw) === game.draw),
        });
      }
    });
  }

  /** Deal anew, asking first if that would end a game with moves in it.
   * @param {Wanted} wanted By default, this mode and the player's option. */
  async offer(wanted = {}, choices = ["new", "restart"]) {
    const { game, live } = this.table;
    if (live.pending.some(({ command }) => command === "deal")) return false;
    const kind = this.options.values.winnable ? "winnable" : "random";
    const fresh = { draw: game.draw, ...(wanted.deal ? {} : { kind }), ...wanted };
    const again = game.date
      ? { draw: game.draw, kind: "daily", date: game.date }
      : { draw: game.draw, deal: game.deal };
    const underWay =
      ["playing", "paused"].includes(game.status) && (game.started || live.pending.length > 0);
    find('[value="new"]', dialog("leave")).hidden = !choices.includes("new");
    find('[value="restart"]', dialog("leave")).hidden =
      !choices.includes("restart") || fresh.draw !== game.draw || game.deal === null;
    const choice = underWay ? await ask("leave") : choices[0];
    if (choice) this.#deal(choice === "new" ? fresh : again);
    return choice === "new";
  }

  /** @param {object} body */
  #deal(body) {
    this.table.submit({ command: "deal", body });
    const slow = setTimeout(() => say(gettext("Dealing…"), { lasting: true }), 600);
    void this.table.live.settled().then(() => clearTimeout(slow));
  }

  offerRestart() {
    return this.offer({}, ["restart"]);
  }

  async toggleWinnable() {
    const winnable = !this.options.values.winnable;
    this.options.change({ winnable });
    if (!winnable || this.table.game.kind === "winnable" || (await this.offer())) return;
    say(gettext("Your next deal will be one that can be won."));
  }

  /** @param {number} draw */
  async #switchMode(draw) {
    if (draw !== this.table.game.draw && (await this.offer({ draw }))) {
      this.options.change({ draw });
    }
  }
}

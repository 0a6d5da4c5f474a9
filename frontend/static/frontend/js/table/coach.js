/** The coach. While it is on, it comments on every position that the player reaches. */
/** @import {Table} from "./controller.js" */
import { find, setAttributes } from "../ui/dom.js";
import { gettext } from "../ui/i18n.js";
import { ask } from "../ui/dialogs.js";

/** @typedef {{verdict: string, deal_verdict: string, last_winnable: number | null, move: string | null}} Coaching */

const REFUSAL_SHOWN_MS = 1500;

export class Coach {
  on = false;
  #asking = false;
  #agreedFor = "";
  #goBack = find('[data-action="go-back"]');

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    table.onChange((game, before) => {
      if (game.id !== before?.id || game.status === "won") this.#turn(false);
      else if (game.version !== before.version) void this.#advise();
    });
    table.on("refusal", () => setTimeout(() => this.#advise(), REFUSAL_SHOWN_MS));
    table.on("advicecleared", () => (this.#goBack.hidden = true));
  }

  async toggle() {
    this.table.clearAdvice();
    if (this.on) this.#turn(false);
    else await this.#start();
  }

  async #start() {
    const { id, assisted } = this.table.game;
    const agreed = assisted || this.#agreedFor === id || (await ask("coach"));
    if (!agreed || this.table.game.id !== id) return;
    this.#agreedFor = id;
    this.#turn(true);
    await this.#advise();
  }

  /** @param {boolean} on */
  #turn(on) {
    this.on = on;
    setAttributes(find('[data-action="coach"]'), { "aria-pressed": String(on) });
  }

  async #advise() {
    if (!this.on || this.#asking || !this.table.playable) return;
    this.#asking = true;
    /** @type {Coaching | "outdated" | null} */
    const coaching = await this.table.consult("coach");
    this.#asking = false;
    if (coaching === "outdated") return void this.#advise();
    if (!this.on) return this.table.clearAdvice();
    if (!coaching) return this.#turn(false);

    const { move, last_winnable: to } = coaching;
    this.table.advise(move, verdictOf(coaching));
    if (move || to === null) return;
    this.#goBack.hidden = false;
    this.#goBack.onclick = () => {
      this.table.submit({ command: "undo", body: { to } });
    };
  }
}

/** @param {Coaching} coaching */
function verdictOf({ verdict, deal_verdict: deal, move }) {
  if (move === "draw") return gettext("This game can be won. Draw.");
  if (move === "recycle") return gettext("This game can be won. Turn the waste over.");
  if (move) return gettext("This game can be won. Play the marked card.");
  if (deal === "unwinnable") return gettext("This deal never could be won. It was not your play.");
  if (verdict === "unknown")
    return gettext("The coach could not tell whether this game can be won.");
  if (deal === "winnable") return gettext("This game cannot be won any more.");
  return gettext("This game cannot be won from here.");
}

/** The coach. While it is on, it comments on every position that the player reaches. */
/** @import {Table} from "./controller.js" */
import { Refused } from "../sync/http.js";
import { ask } from "../ui/dialogs.js";
import { find, setText } from "../ui/dom.js";
import { gettext } from "../ui/i18n.js";
import { announce, say } from "../ui/notices.js";
import { consult } from "./advice.js";
import { hasMoved } from "./controller.js";

/** @typedef {{verdict: string, deal_verdict: string, last_winnable: number | null, move: string | null}} Coaching */

const REFUSAL_SHOWN_MS = 1500;
const CUT_OFF = gettext("The coach needs a connection. You can play on, and Hint still works.");
const THINKING_AFTER_MS = 600;

export class Coach {
  #asking = false;
  /** Whether it waits for the connection to come back. */
  #cutOff = false;
  #isOffered = false;
  #button = find('[data-action="coach"]');
  #goBack = find('[data-action="go-back"]');

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    table.onChange((game, before) => hasMoved(game, before) && this.#advise());
    table.on("sync", () => {
      this.#showButton();
      if (this.#cutOff && table.live.sender.inStep && !table.live.sender.trouble)
        void this.#advise();
    });
    table.on("refusal", () => setTimeout(() => this.#advise(), REFUSAL_SHOWN_MS));
    table.on("advicecleared", () => {
      this.#goBack.hidden = true;
      this.#isOffered = false;
    });
  }

  /** A hint leads on to the coach, until the next move. */
  offer() {
    this.#isOffered = true;
    this.#showButton();
  }

  #showButton() {
    this.#button.hidden = !this.table.playable || !(this.on || this.#isOffered);
    setText(this.#button, this.on ? gettext("Stop the coach") : gettext("Ask the coach"));
  }

  get on() {
    const { notes, status } = this.table.game;
    return Boolean(notes.coach) && status !== "won";
  }

  async toggle() {
    const { table } = this;
    if (!this.on && !(await this.#agreed())) return;
    table.clearAdvice();
    table.live.note({ coach: !this.on });
    if (this.on) await this.#advise();
    else announce(gettext("The coach is off."));
  }

  /** One question, from a dead end. The coach does not stay on. */
  async goBack() {
    const { table } = this;
    if (!(await this.#agreed())) return;
    say(gettext("Thinking…"), { lasting: true });
    const answer = await consult(table, "coach");
    if (answer === "outdated") return;
    if (answer instanceof Refused && !answer.passing) return say(answer.message, { lasting: true });
    if (answer instanceof Error) return table.sayOffline(CUT_OFF);
    this.#noteProof(/** @type {Coaching} */ (answer));
    void table.live.sender.checkIn();
    if (answer.last_winnable === null)
      return say(verdictOf(/** @type {Coaching} */ (answer)), { lasting: true });
    table.step(answer.last_winnable - table.game.cursor);
    say(gettext("From here the game can be won. Try another way."), { lasting: true });
  }

  async #agreed() {
    const { key, assisted } = this.table.game;
    return Boolean(assisted || (await ask("coach"))) && this.table.game.key === key;
  }

  async #advise() {
    const { table } = this;
    this.#cutOff = false;
    if (!this.on || this.#asking || !table.playable) return;
    this.#asking = true;
    const slow = setTimeout(() => say(gettext("Thinking…"), { lasting: true }), THINKING_AFTER_MS);
    const answer = await consult(table, "coach");
    clearTimeout(slow);
    this.#asking = false;
    if (answer === "outdated") void this.#advise();
    else if (!this.on) table.clearAdvice();
    else if (answer instanceof Refused && !answer.passing) {
      table.live.note({ coach: false });
      say(answer.message);
    } else if (answer instanceof Error) {
      this.#cutOff = true;
      say(CUT_OFF, {
        lasting: true,
      });
    } else this.#show(/** @type {Coaching} */ (answer));
  }

  /** @param {Coaching} coaching */
  #noteProof({ deal_verdict: deal }) {
    if (deal === "winnable") this.table.live.note({ proved: true });
  }

  /** @param {Coaching} coaching */
  #show(coaching) {
    const { table } = this;
    const { move, last_winnable: to } = coaching;
    if (!table.game.assisted) void table.live.sender.checkIn();
    this.#noteProof(coaching);
    table.advise(move ? [move] : [], verdictOf(coaching));
    this.#goBack.hidden = Boolean(move) || to === null;
    this.#goBack.onclick = () => table.step(Number(to) - table.game.cursor);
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

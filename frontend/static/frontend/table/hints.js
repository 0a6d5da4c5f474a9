/** The Hint button, and "No moves left", asked for or not. */
/** @import {Hint} from "../engine/hint.js" */
/** @import {Position} from "../engine/position.js" */
/** @import {SavedGame} from "../sync/saved-game.js" */
/** @import {Coach} from "./coach.js" */
/** @import {Table} from "./controller.js" */
import { hint, plan } from "../engine/hint.js";
import { FOUNDATION, partsOf } from "../engine/moves.js";
import { recyclesLeft, stockIsUnseen, talon } from "../engine/position.js";
import { played } from "../sync/saved-game.js";
import { find, setAttributes } from "../ui/dom.js";
import { gettext } from "../ui/i18n.js";
import { CARD_NAMES } from "../ui/names.js";
import { say } from "../ui/notices.js";
import { HINTS } from "../ui/wording.js";
import { consult } from "./advice.js";
import { hasMoved } from "./controller.js";

/** How long the solver's stronger hint is waited for. */
const PATIENCE_MS = 2500;

/** The engine's own hint, in the server's words for one. @param {Position} position @param {Hint} plain */
function simpleHint(position, { reason }) {
  const moves = plan(position);
  const [card, place] = partsOf(moves[moves.length - 1]);
  const values = { card: CARD_NAMES[card] };
  if (stockIsUnseen(position) && !card) return { moves, short: HINTS.draw_unseen, message: "" };
  if (partsOf(moves[0])[0]) return { moves, short: HINTS[reason], message: "" };
  const message =
    place === FOUNDATION
      ? gettext("Turn through the stock to the %(card)s, and send it up.", values)
      : gettext("Turn through the stock to the %(card)s, and play it to a column.", values);
  return { moves, short: HINTS[reason], message };
}

export class Hints {
  #waysOut = find(".ways-out");
  #button = find('[data-action="hint"]');
  #why = find('[data-action="why"]');
  /** The game as it was when the solver was asked, until it answers. @type {SavedGame | null} */
  #asked = null;
  #reason = "";

  /** @param {Table} table @param {Coach} coach */
  constructor(table, coach) {
    this.table = table;
    this.coach = coach;
    table.on("advicecleared", () => {
      this.#waysOut.hidden = this.#why.hidden = true;
      this.#reason = "";
    });
    table.onChange((game, before) => hasMoved(game, before) && this.#watch());
  }

  async show() {
    const { table } = this;
    const { live, game } = table;
    const plain = hint(live.position);
    if (!plain.move) {
      live.note({ stuckAfter: this.#progress.join(" ") });
      return this.#sayStuck();
    }
    if (this.#asked && !hasMoved(game, this.#asked)) return;
    this.#setAsked(game);
    const strong = live.sender.trouble || !navigator.onLine ? null : await this.#askSolver();
    if (this.#asked !== game) return;
    this.#setAsked(null);
    if (hasMoved(table.game, game)) return;
    live.countHints((game.hints ?? 0) + 1);
    const { moves, short, message } = strong ?? simpleHint(live.position, plain);
    const isSimple = !strong || strong.simple;
    const simple = gettext("This is the simple hint: the solver could not be asked.");
    table.advise(moves ?? [strong?.move], isSimple ? `${short} ${simple}` : short);
    this.#why.hidden = !message || message === short;
    this.#reason = message || short;
    this.coach.offer();
  }

  /** The long form of the hint that shows. */
  explain() {
    if (!this.#reason) return this.show();
    if (document.activeElement === this.#why) this.#button.focus({ preventScroll: true });
    this.#why.hidden = true;
    say(this.#reason, { lasting: true });
  }

  async #askSolver() {
    const tooLate = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
    const answer = await Promise.race([consult(this.table, "hint"), tooLate]);
    return answer?.move ? answer : null;
  }

  /** @param {SavedGame | null} game */
  #setAsked(game) {
    this.#asked = game;
    setAttributes(this.#button, { "aria-busy": game && "true" });
  }

  /** The line without the draws at its end, which cannot lead out of a dead end. */
  get #progress() {
    const line = played(this.table.game);
    return line.slice(0, line.findLastIndex((move) => partsOf(move)[0]) + 1);
  }

  /** Say so after an idle pass through the stock or the last one, or if it has been said here before. */
  #watch() {
    const { game, live, playable } = this.table;
    if (!playable || game.notes.coach) return;
    const progress = this.#progress;
    const pass = Math.ceil(talon(live.position).length / game.draw);
    const isSpent = recyclesLeft(live.position) === 0 && !live.position.stock.length;
    const isDue =
      isSpent ||
      game.cursor - progress.length >= pass ||
      game.notes.stuckAfter === progress.join(" ");
    if (isDue && !hint(live.position).move) this.#sayStuck();
  }

  #sayStuck() {
    const { table } = this;
    table.advise([], gettext("No moves left. An earlier choice might lead further."));
    find('[data-action="stuck-back"]').hidden = !table.can("undo") || !table.can("coach");
    this.#waysOut.hidden = false;
  }
}

/** One drill at a time, on a board of its own. */
/** @import {Card} from "../engine/cards.js" */
/** @import {Move} from "../engine/moves.js" */
/** @import {Position} from "../engine/position.js" */
/** @import {Drill, Try} from "./tries.js" */
import { Board } from "../board/board.js";
import { COLUMNS, viewOf } from "../board/piles.js";
import { Line } from "../engine/line.js";
import { moveOf, partsOf } from "../engine/moves.js";
import { parsePosition } from "../engine/notation.js";
import { stockIsUnseen } from "../engine/position.js";
import { legalMoves, refusal, stockMove } from "../engine/rules.js";
import { reachable } from "../engine/steps.js";
import { change, holding, suggestion } from "../table/describe-move.js";
import { listenForKeys } from "../table/shortcuts.js";
import { find, setText } from "../ui/dom.js";
import { gettext } from "../ui/i18n.js";
import { modeName } from "../ui/names.js";
import { announce } from "../ui/notices.js";
import { REFUSALS } from "../ui/wording.js";
import { StockOrder } from "./stock-order.js";
import { tryOf } from "./tries.js";

export class DrillTable {
  root = find(".drill");
  #order = new StockOrder(find(".stock-order"), (card) => this.#turnTo(card));
  /** @type {{drill: Drill, line: Line, draws: Move[], slips: number, wasShown: boolean} | null} */
  #attempt = null;

  /** @param {(drill: Drill, isFirstTry: boolean) => void} solved Not called once it has been shown.
   * @param {() => boolean} lettersAllowed */
  constructor(solved, lettersAllowed) {
    this.solved = solved;
    this.board = new Board(find(".board", this.root), {
      stock: () => this.#play(stockMove(this.#position)),
      place: (card, place) => this.#play(moveOf(card, place)),
      hold: (card) => announce(holding(card, this.board.view.legal)),
    });
    Object.assign(this.board, { tapSelects: true, teaching: true });
    const actions = { hint: () => this.#showAnswer(), undo: () => this.#startOver() };
    for (const [name, action] of Object.entries(actions)) this.#button(name).onclick = action;
    const keys = {
      ...actions,
      draw: () => this.board.enabled && this.board.intents?.stock(),
      up: () => this.board.sendUp(),
    };
    listenForKeys(this.board, keys, lettersAllowed, this.root);
  }

  /** @param {Drill} drill */
  load(drill) {
    const start = parsePosition(drill.position, drill, drill.recycles);
    this.#attempt = { drill, line: new Line(start), draws: [], slips: 0, wasShown: false };
    this.#order.load(start);
    this.#show(start, "still");
    this.#ask();
  }

  get #now() {
    if (!this.#attempt) throw new Error("No drill is on the table.");
    return this.#attempt;
  }

  get #position() {
    return this.#now.line.at(this.#now.draws);
  }

  /** @param {string} action */
  #button(action) {
    return find(`[data-action="${action}"]`, this.root);
  }

  #ask() {
    const help = gettext(
      "Tap a card, then its place. The row of cards shows the stock in order: tap one to turn to it.",
    );
    const task = gettext("%(mode)s. Find the best move.", { mode: modeName(this.#now.drill) });
    this.#say("asking", task, this.#order.root.children.length ? help : "");
  }

  /** @param {"asking" | "right" | "wrong"} state @param {string} verdict @param {string} message */
  #say(state, verdict, message) {
    this.root.dataset.status = state;
    this.board.enabled = state === "asking";
    setText(find('[data-drill="verdict"]'), verdict);
    setText(find('[data-drill="message"]'), message);
    this.#button("hint").hidden = state === "right";
    this.#button("undo").hidden = state !== "wrong";
    this.#button("next").classList.toggle("primary", state === "right");
    if (state !== "asking") this.#button(state === "right" ? "next" : "undo").focus();
  }

  /** A card that a move uncovers stays face down: the move was right or wrong whatever it is.
   * @param {Position} position @param {"move" | "still"} arrival */
  #show(position, arrival = "move") {
    const view = viewOf(position, legalMoves(position));
    this.#now.line.at([]).columns.forEach(({ hidden }, index) => {
      const pile = view.piles[COLUMNS[index]];
      pile.fill(null, 0, hidden.length);
    });
    this.board.letGo();
    this.board.point(null);
    this.board.show(view, arrival);
    this.#order.show(position);
  }

  /** @param {Move} move */
  #play(move) {
    const [{ drill, line, draws }, before, [card]] = [this.#now, this.#position, partsOf(move)];
    const reason = refusal(before, move);
    const tried = reason ? undefined : tryOf(drill, move, draws.length);
    if (tried) return this.#judge(tried, card ? line.at([...draws, move]) : before);
    if (reason || card || stockIsUnseen(before)) {
      this.#show(before);
      this.board.refuse(card);
      const idle = gettext("That move decides nothing yet. Look for the one that matters.");
      return this.#say("asking", gettext("Not quite."), reason ? REFUSALS[reason] : idle);
    }
    this.#now.draws = [...draws, move];
    this.#show(this.#position);
    announce(change(before, this.#position, false).sentences.join(" "));
  }

  /** @param {Try} tried @param {Position} after */
  #judge({ right, message }, after) {
    const attempt = this.#now;
    this.#show(after);
    attempt.slips += Number(!right);
    if (right && !attempt.wasShown) this.solved(attempt.drill, !attempt.slips);
    if (right) this.#say("right", gettext("Yes!"), message);
    else this.#say("wrong", gettext("Not quite."), message);
  }

  #startOver() {
    this.#now.draws = [];
    this.#show(this.#position);
    this.#ask();
    this.board.focus.enter("t1");
  }

  /** @param {Card} card */
  #turnTo(card) {
    const attempt = this.#now;
    if (this.root.dataset.status === "right") return;
    const draws = reachable(attempt.line.at([])).get(card) ?? [];
    attempt.draws = [];
    this.#show(this.#position, "still");
    this.#ask();
    // Through each draw, since one of them may itself be the try.
    for (const move of draws) if (this.board.enabled) this.#play(move);
  }

  #showAnswer() {
    const attempt = this.#now;
    if (this.root.dataset.status === "right") return;
    const [{ moves, message }] = attempt.drill.tries;
    const move = moves[moves.length - 1];
    Object.assign(attempt, { draws: moves.slice(0, -1), wasShown: true });
    this.#show(this.#position);
    this.#say("asking", gettext("Play the marked move."), message);
    this.board.point(move);
    announce(suggestion(move));
  }
}

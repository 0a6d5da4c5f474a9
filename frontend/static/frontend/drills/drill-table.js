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
import { stockIsUnseen, talon } from "../engine/position.js";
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

/** A second tap on "Next drill" lands on the next drill's buttons within this. */
const ECHO_MS = 450;

export class DrillTable {
  root = find(".drill");
  #order = new StockOrder(find(".stock-order"), (card) => this.#turnTo(card));
  /** @type {{drill: Drill, line: Line, draws: Move[]} | null} */
  #attempt = null;

  #leftAt = -Infinity;

  /** @param {(drill: Drill, isRight: boolean) => boolean} tried Gives whether that solves it at the first try.
   * @param {() => boolean} lettersAllowed */
  constructor(tried, lettersAllowed) {
    this.tried = tried;
    find(".offers", this.root).addEventListener("click", (event) => this.#ignoreEcho(event), true);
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
    this.#attempt = { drill, line: new Line(start), draws: [] };
    this.#show(start, "still");
    this.#ask();
  }

  /** @param {MouseEvent} event */
  #ignoreEcho(event) {
    const isEcho = event.detail > 0 && event.timeStamp - this.#leftAt < ECHO_MS;
    if (!isEcho && event.target === this.#button("next")) this.#leftAt = event.timeStamp;
    if (!isEcho) return;
    event.preventDefault();
    event.stopPropagation();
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
    const start = this.#now.line.at([]);
    start.columns.forEach(({ hidden }, index) => {
      const pile = view.piles[COLUMNS[index]];
      pile.fill(null, 0, hidden.length);
    });
    this.board.letGo();
    this.board.point(null);
    this.board.show(view, arrival);
    // Taking a card regroups those after it.
    const isTaken = talon(position).length < talon(start).length;
    this.#order.show(isTaken ? position : start, position);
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
      const why = reason ? REFUSALS[reason] : whyIdle(drill, before, card);
      return this.#say("asking", gettext("Not quite."), why);
    }
    this.#now.draws = [...draws, move];
    this.#show(this.#position);
    announce(change(before, this.#position, false).sentences.join(" "));
  }

  /** @param {Try} tried @param {Position} after */
  #judge({ right, message }, after) {
    this.#show(after);
    const isSolved = this.tried(this.#now.drill, right);
    const again = gettext("Yes! This one will come back another day.");
    if (right) this.#say("right", isSolved ? gettext("Yes!") : again, message);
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
    attempt.draws = moves.slice(0, -1);
    this.tried(attempt.drill, false);
    this.#show(this.#position);
    announce(suggestion(move));
    this.#say("asking", gettext("Play the marked move."), message);
    this.board.point(move);
  }
}

/** Of a legal move that is no try. @param {Drill} drill @param {Position} position @param {Card} card */
function whyIdle(drill, { waste, columns }, card) {
  const isBase = columns.some(
    ({ hidden, cards }) => cards[0] === card && (hidden.length || card[0] !== "K"),
  );
  if (card && !isBase && !waste.includes(card))
    return gettext("That card could move straight back, so its move decides nothing.");
  return drill.put_off ?? gettext("That move decides nothing yet. Look for the one that matters.");
}

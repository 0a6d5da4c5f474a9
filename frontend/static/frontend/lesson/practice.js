/** The practice table, on a board of its own. It lasts as long as its tab. */
/** @import {Move} from "../engine/moves.js" */
/** @import {Position} from "../engine/position.js" */
import { Board } from "../board/board.js";
import { cheer } from "../board/celebration.js";
import { viewOf } from "../board/piles.js";
import { Line } from "../engine/line.js";
import { moveOf, partsOf } from "../engine/moves.js";
import { parsePosition } from "../engine/notation.js";
import { legalMoves, refusal, stockMove } from "../engine/rules.js";
import { withStorage } from "../sync/store.js";
import { keepNoticesClear } from "../table/notice-room.js";
import { change, holding, suggestion } from "../table/describe-move.js";
import { keepFocusOnTable, listenForKeys } from "../table/shortcuts.js";
import { ask } from "../ui/dialogs.js";
import { find, findAll, setAttributes, setText } from "../ui/dom.js";
import { gettext } from "../ui/i18n.js";
import { announce, say } from "../ui/notices.js";
import { REFUSALS } from "../ui/wording.js";
import { explain, goals } from "./goals.js";

const PRACTICE_KEY = "solitaire-practice";

export class Practice {
  root = find(".practice");
  #start = parsePosition(this.root.dataset.position ?? "", { draw: 1 });
  #line = new Line(this.#start);
  /** A reset starts another attempt, and keeps this one for Undo. */
  #attempts = this.#restore();
  #wasDone = false;

  constructor() {
    this.board = new Board(find(".board", this.root), {
      stock: () => this.#play(stockMove(this.#position)),
      place: (card, place) => this.#play(moveOf(card, place)),
      hold: (card) => {
        this.#button("cancel").hidden = !card;
        announce(holding(card, this.board.view.legal));
      },
    });
    Object.assign(this.board, { enabled: true, tapSelects: true, teaching: true });

    const actions = {
      reset: () => this.#reset(),
      hint: () => this.#explain(),
      undo: () => this.#undo(),
      cancel: () => this.board.letGo(),
    };
    for (const [name, action] of Object.entries(actions)) this.#button(name).onclick = action;
    const keys = {
      ...actions,
      draw: () => this.board.intents?.stock(),
      up: () => this.board.sendUp(),
    };
    listenForKeys(this.board, keys, () => true, this.root);
    keepNoticesClear(this.root);
    keepFocusOnTable(this.board, find(".felt", this.root));
    this.#render();
    // The link leads to the whole table, where the keys work.
    const arrive = () => location.hash === "#practice" && this.#enter();
    find('[href="#practice"]').onclick = () => this.#enter();
    addEventListener("load", () => setTimeout(arrive));
  }

  /** @returns {{moves: Move[], assisted: boolean}[]} */
  #restore() {
    const kept = withStorage(() => JSON.parse(sessionStorage.getItem(PRACTICE_KEY) ?? ""));
    return kept ?? [{ moves: [], assisted: false }];
  }

  #enter() {
    this.root.scrollIntoView();
    setTimeout(() => this.board.focus.enter("t1"));
    say(
      gettext(
        "Tap a card, then its place. Keys: arrows and Enter, D to draw, H to explain, U to undo.",
      ),
      { lasting: true },
    );
  }

  get #attempt() {
    return this.#attempts[this.#attempts.length - 1];
  }

  get #position() {
    return this.#line.at(this.#attempt.moves);
  }

  /** @param {string} action */
  #button(action) {
    return find(`[data-action="${action}"]`, this.root);
  }

  /** @param {Move} move */
  #play(move) {
    const before = this.#position;
    const reason = refusal(before, move);
    if (!reason) this.#attempt.moves.push(move);
    this.#render();
    if (!reason) return this.#describe(before, false);
    this.board.refuse(partsOf(move)[0]);
    say(REFUSALS[reason], { lasting: true });
  }

  #undo() {
    const before = this.#position;
    if (this.#attempt.moves.pop()) this.#describe(before, true);
    else if (this.#attempts.length > 1) {
      this.#attempts.pop();
      announce(gettext("Your earlier attempt is back."));
    }
    this.#render();
  }

  async #reset() {
    if (!(await ask("reset"))) return;
    this.#attempts.push({ moves: [], assisted: false });
    announce(gettext("The practice is back at its start."));
    this.#render();
  }

  #explain() {
    const { move, message, undoUntil } = explain(this.#position);
    this.#attempt.assisted = true;
    this.#render();
    this.board.point(move);
    this.#button("apply").hidden = !move;
    this.#button("apply").onclick = () => move && this.#play(move);
    this.#button("go-back").hidden = !undoUntil;
    this.#button("go-back").onclick = () => {
      const before = this.#position;
      while (this.#attempt.moves.length && !undoUntil?.(this.#position)) this.#attempt.moves.pop();
      this.#describe(before, true);
      this.#render();
    };
    say(message, { lasting: true, heardFirst: suggestion(move) });
  }

  /** @param {Position} before @param {boolean} undone */
  #describe(before, undone) {
    announce(change(before, this.#position, undone).sentences.join(" "));
  }

  #render() {
    const position = this.#position;
    const met = goals(position, this.#start);
    this.board.letGo();
    this.board.point(null);
    this.board.show(viewOf(position, legalMoves(position)));
    say("");
    setAttributes(this.root, { "data-status": "playing" });
    const canUndo = this.#attempt.moves.length > 0 || this.#attempts.length > 1;
    setAttributes(this.#button("undo"), { "aria-disabled": canUndo ? null : "true" });
    for (const action of ["cancel", "apply", "go-back"]) this.#button(action).hidden = true;
    withStorage(() => sessionStorage.setItem(PRACTICE_KEY, JSON.stringify(this.#attempts)));
    find(".assisted", this.root).hidden = !this.#attempt.assisted;
    for (const [name, isMet] of Object.entries(met)) {
      const goal = find(`[data-goal="${name}"]`, this.root);
      goal.classList.toggle("met", isMet);
      setText(find("span", goal), isMet ? gettext("Goal met.") : gettext("Not yet."));
    }
    const isDone = Object.values(met).every(Boolean);
    for (const link of findAll('[data-practice="onward"]', this.root)) link.hidden = !isDone;
    if (isDone && !this.#wasDone) {
      say(gettext("Both goals met. Well played! You know all you need for a real game."), {
        lasting: true,
      });
      void cheer(this.board.renderer);
    }
    this.#wasDone = isDone;
  }
}

/** Joins the practice to a board of its own. */
/** @import {Card} from "../engine/types.js" */
/** @import {Api} from "../sync/http.js" */
/** @import {PracticeTable} from "./practice-game.js" */
import { Board } from "../board/board.js";
import { cheer } from "../board/celebration.js";
import { find, setAttributes, setText } from "../ui/dom.js";
import { gettext } from "../ui/i18n.js";
import { PracticeGame } from "./practice-game.js";
import { ask } from "../ui/dialogs.js";
import { change, holding, suggestion } from "../table/describe-move.js";
import { announce, say } from "../ui/notices.js";
import { keepFocusOnTable, listenForKeys } from "../table/shortcuts.js";

/** @param {PracticeTable} table */
const isDone = ({ goals }) => Object.values(goals).every(Boolean);

export class Practice {
  root = find(".practice");
  #shown;
  #attempts = 1;

  /** @param {Api} api @param {PracticeTable} table */
  constructor(api, table) {
    this.#shown = table;
    this.game = new PracticeGame(api, table, {
      changed: () => this.#render(),
      refused: (refusal, input) => {
        if (input) this.board.refuse(input.card);
        say(refusal.message, { lasting: true });
      },
    });
    this.board = new Board(find(".board", this.root), {
      stock: () => this.#play(),
      place: (card, places) => this.#play(card, places),
      hold: (card) => {
        this.#button("cancel").hidden = !card;
        announce(holding(card, this.board.view.legal));
      },
    });
    Object.assign(this.board, { enabled: true, tapSelects: true, teaching: true });

    const actions = {
      reset: async () => (await ask("reset")) && this.#act(() => this.game.reset()),
      hint: () => this.#act(() => this.game.explain()),
      undo: () => this.#act(() => this.game.undo()),
      cancel: () => this.board.letGo(),
      apply: () => {
        const [card, place] = this.#shown.explanation?.move?.split(">") ?? [];
        this.#play(place && card, [place]);
      },
    };
    for (const [name, action] of Object.entries(actions)) this.#button(name).onclick = action;
    const keys = { ...actions, draw: () => this.#play(), up: () => this.board.sendUp() };
    listenForKeys(this.board, keys, () => true, this.root);
    keepFocusOnTable(this.board, find(".felt", this.root));
    this.#render();
  }

  /** @param {string} action */
  #button(action) {
    return find(`[data-action="${action}"]`, this.root);
  }

  /** @param {Card} [card] @param {string[]} [places] */
  #play(card, places) {
    this.#act(() => this.game.play({ command: "move", card, places }));
  }

  /** @param {() => void} act */
  #act(act) {
    this.board.letGo();
    this.board.point(null);
    this.#button("apply").hidden = true;
    say("");
    act();
  }

  #render() {
    const { table, view, pending, attempt, canUndo } = this.game;
    const before = this.#shown;
    this.#shown = table;
    this.board.show(view);
    setAttributes(this.root, {
      "data-status": "playing",
      "data-pending": pending.length ? "" : null,
    });
    setAttributes(this.#button("undo"), { "aria-disabled": canUndo ? null : "true" });
    this.#button("cancel").hidden = !this.board.held;
    find(".assisted", this.root).hidden = !attempt.assisted;
    for (const [name, met] of Object.entries(table.goals)) {
      const goal = find(`[data-goal="${name}"]`, this.root);
      goal.classList.toggle("met", met);
      setText(find("span", goal), met ? gettext("Goal met.") : gettext("Not yet."));
    }
    if (table !== before) this.#comment(before, table, pending.length === 0);
  }

  /** @param {PracticeTable} before @param {PracticeTable} table @param {boolean} latest */
  #comment(before, table, latest) {
    const { sentences } = change(before.board, table.board, table.line.length < before.line.length);
    const attempts = this.game.attempts.length;
    if (attempts > this.#attempts) announce(gettext("The practice is back at its start."));
    else if (attempts < this.#attempts) announce(gettext("Your earlier attempt is back."));
    else announce(sentences.join(" "));
    this.#attempts = attempts;
    const justDone = isDone(table) && !isDone(before);
    find('[data-practice="onward"]', this.root).hidden = !justDone;
    if (justDone) {
      say(gettext("Both goals met. Well played! You know all you need for a real game."), {
        lasting: true,
      });
      void cheer(this.board.renderer);
    }
    if (!table.explanation || !latest) return;
    const { move, message } = table.explanation;
    announce(suggestion(move));
    this.board.point(move);
    this.#button("apply").hidden = !move;
    say(message, { lasting: true });
  }
}

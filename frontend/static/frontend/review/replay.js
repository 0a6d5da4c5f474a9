/** Plays and steps through a line of moves. */
import { find, showLabel } from "../ui/dom.js";
import { gettext, pgettext } from "../ui/i18n.js";

/** Before a card's move, and before a draw. A plan's arrows need time, and its draws none. */
const PAUSES_MS = { game: [620, 260], plan: [1100, 110] };

export class Replay {
  /** @type {string[]} */
  moves = [];
  at = 0;
  #timer = 0;
  #pauses = PAUSES_MS.game;

  /** @param {(at: number, arrival: "move" | "still") => void} show */
  constructor(show) {
    this.show = show;
    find('[data-action="first"]').onclick = () => this.go(0);
    find('[data-action="previous"]').onclick = () => this.go(this.at - 1);
    find('[data-action="next"]').onclick = () => this.go(this.at + 1);
    find('[data-action="last"]').onclick = () => this.go(this.moves.length);
    find('[data-action="play"]').onclick = () => (this.#timer ? this.go(this.at) : this.play());
  }

  /** @param {string[]} moves @param {number} at */
  load(moves, at) {
    [this.moves, this.#pauses] = [moves, PAUSES_MS.game];
    this.go(at);
  }

  /** Stop playing, at this move count. @param {number} at */
  go(at) {
    this.#schedule(null);
    this.#show(Math.max(0, Math.min(at, this.moves.length)));
  }

  play(isPlan = this.#pauses === PAUSES_MS.plan) {
    this.#pauses = isPlan ? PAUSES_MS.plan : PAUSES_MS.game;
    if (this.at === this.moves.length) this.#show(0);
    this.#schedule(this.moves[this.at] ?? null);
  }

  /** @param {string | null} move The next to play, or null to stop. */
  #schedule(move) {
    clearTimeout(this.#timer);
    const advance = () => {
      this.#show(this.at + 1);
      this.#schedule(this.moves[this.at] ?? null);
    };
    this.#timer = move ? setTimeout(advance, this.#pauses[move.includes(">") ? 0 : 1]) : 0;
    showLabel(
      find('[data-action="play"]'),
      move ? "pause" : "play",
      move ? gettext("Pause") : pgettext("replay", "Play"),
    );
  }

  /** @param {number} at */
  #show(at) {
    const arrival = Math.abs(at - this.at) === 1 ? "move" : "still";
    this.at = at;
    this.show(at, arrival);
  }
}

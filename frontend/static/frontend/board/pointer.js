/** Turns presses of a finger, pen or mouse into taps, double taps and drags. */
/** @import {Card} from "../engine/cards.js" */

/**
 * @typedef {object} Gestures
 * @property {(pile: string, card: Card | undefined) => void} tap
 * @property {(card: Card) => void} doubleTap
 * @property {(card: Card) => Carrying | null} pickUp
 *
 * @typedef {object} Carrying
 * @property {(x: number, y: number) => void} moveBy
 * @property {() => void} drop
 * @property {() => void} cancel
 */

/** Unsteady hands drift this far and still mean a tap. */
const DRIFT_PX = 8;
export const DOUBLE_TAP_MS = 320;
const DOUBLE_TAP_PX = 20;
const CLICK_LAG_MS = 500;
/** Two fingers that land further apart in time are no pinch: the first is resting. */
const PINCH_MS = 400;

export class Pointer {
  /** @type {{id: number, type: string, x: number, y: number, pile: string, card?: Card, carrying?: Carrying | null} | null} */
  #press = null;
  /** @type {{x: number, y: number, at: number, card: Card, doubled?: boolean} | null} */
  #lastTap = null;
  #releasedAt = -Infinity;
  #firstFingerAt = 0;

  /** @param {HTMLElement} root @param {Gestures} gestures */
  constructor(root, gestures) {
    this.root = root;
    this.gestures = gestures;
    root.addEventListener("pointerdown", (event) => this.#down(event));
    // On the window, since a redraw may take the pressed element out of the page.
    addEventListener("pointermove", (event) => this.#move(event));
    addEventListener("pointerup", (event) => this.#up(event));
    addEventListener(
      "pointercancel",
      (event) => event.pointerId === this.#press?.id && this.cancel(),
    );
    addEventListener("blur", () => this.cancel());
    // Screen readers and voice control click without pressing.
    root.addEventListener("click", (event) => {
      const { pile, card } = aimOf(event);
      if (event.timeStamp - this.#releasedAt > CLICK_LAG_MS) gestures.tap(pile, card);
    });
    root.addEventListener("contextmenu", (event) => {
      if (!this.#press) return;
      event.preventDefault();
      if (event.button === 2) this.cancel();
    });
    addEventListener(
      "pointerdown",
      (event) => event.isPrimary && (this.#firstFingerAt = event.timeStamp),
    );
    // Beside a resting thumb, the browser would take a drag for a pinch.
    root.addEventListener(
      "touchstart",
      (event) =>
        event.touches.length > 1 &&
        event.timeStamp - this.#firstFingerAt > PINCH_MS &&
        event.preventDefault(),
      { passive: false },
    );
  }

  /** Whether a card or the stock is under a finger. */
  get pressed() {
    return Boolean(this.#press?.card) || this.#press?.pile === "stock";
  }

  cancel() {
    const press = this.#press;
    this.#press = null;
    press?.carrying?.cancel();
  }

  /** The latest press counts, since an earlier one may be a resting thumb. A palm never takes over
   * from a drag or from a pen. @param {PointerEvent} event */
  #down(event) {
    const { pointerId: id, pointerType: type, pageX: x, pageY: y } = event;
    const held = this.#press?.id === id ? null : this.#press;
    const isBusy = type !== "pen" && (held?.carrying || held?.type === "pen");
    const aim = aimOf(event);
    if (event.button !== 0 || isBusy || (held?.card && !aim.pile)) return;
    this.cancel();
    this.#press = { id, type, x, y, ...aim };
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const press = this.#press;
    if (press?.id !== event.pointerId || !press.card) return;
    const [x, y] = [event.pageX - press.x, event.pageY - press.y];
    if (press.carrying === undefined && Math.hypot(x, y) > DRIFT_PX) {
      press.carrying = this.gestures.pickUp(press.card);
    }
    press.carrying?.moveBy(x, y);
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const press = this.#press;
    this.#releasedAt = event.timeStamp;
    if (press?.id !== event.pointerId) return;
    const last = this.#lastTap;
    this.#press = this.#lastTap = null;
    if (press.carrying !== undefined) return press.carrying?.drop();

    const { x, y, card, pile } = press;
    const near = last && Math.hypot(x - last.x, y - last.y) < DOUBLE_TAP_PX;
    // By now the first tap may have sent its card away: the second still means that card.
    const gone =
      last && !this.root.querySelector(`[data-pile="${pile}"] [data-card="${last.card}"]`);
    if (
      near &&
      (card === last.card || gone) &&
      pile !== "stock" &&
      event.timeStamp - last.at < DOUBLE_TAP_MS
    ) {
      // A third tap is forgiven too, but a steady rhythm has to play the next card in the end.
      this.#lastTap = last.doubled ? null : { ...last, at: event.timeStamp, doubled: true };
      return this.gestures.doubleTap(last.card);
    }
    if (card) this.#lastTap = { x, y, card, at: event.timeStamp };
    this.gestures.tap(pile, card);
  }
}

/** @param {Event} event */
function aimOf({ target }) {
  const element = /** @type {Element} */ (target);
  return {
    pile: element.closest("[data-pile]")?.getAttribute("data-pile") ?? "",
    card: element.closest("[data-card]")?.getAttribute("data-card") ?? undefined,
  };
}

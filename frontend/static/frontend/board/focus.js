/** Keyboard focus on the table: Tab stops once at each pile, and arrows go by where things lie. */
/** @import {Renderer} from "./render.js" */
import { findAll, setAttributes } from "../ui/dom.js";
import { PILES } from "./piles.js";

/** @type {Record<string, [number, number]>} */
export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export class Focus {
  /** @param {Renderer} renderer */
  constructor(renderer) {
    this.renderer = renderer;
    renderer.root.addEventListener("focusin", () => this.#setTabStops());
  }

  /** The focused pile and card, if focus is on the table. */
  get place() {
    const element = document.activeElement;
    const pile = element?.closest("[data-pile]")?.getAttribute("data-pile");
    if (!(element instanceof HTMLElement) || !pile || !this.renderer.root.contains(element))
      return null;
    return { element, pile, card: element.dataset.card };
  }

  /** Redraw without losing focus: it stays in its pile, and on top if it was there.
   * @param {() => void} redraw */
  keepThrough(redraw) {
    const before = this.place;
    const onTop = before && this.#stops(before.pile).at(-1) === before.element;
    redraw();
    this.#setTabStops();
    if (!before) return;
    const stops = this.#stops(before.pile);
    const next = !onTop && stops.includes(before.element) ? before.element : stops.at(-1);
    if (next !== document.activeElement) next?.focus({ preventScroll: true });
  }

  /** @param {string} pile */
  enter(pile) {
    this.#stops(pile).at(-1)?.focus();
  }

  /** @param {[number, number]} direction */
  step([x, y]) {
    const { place } = this;
    if (!place) return;
    const stops = this.#stops(place.pile);
    const within = y ? stops[stops.indexOf(place.element) + y] : undefined;
    const pile = within ? undefined : this.#neighbor(place.pile, x, y);
    within?.focus();
    if (pile) this.enter(pile);
  }

  /** @param {string} pile */
  #stops(pile) {
    return findAll('[role="button"]', this.renderer.piles[pile]);
  }

  #setTabStops() {
    const focused = document.activeElement;
    for (const pile of PILES) {
      const stops = this.#stops(pile);
      const stop = stops.find((element) => element === focused) ?? stops.at(-1);
      for (const element of this.renderer.piles[pile].children) {
        const reachable = stops.includes(/** @type {HTMLElement} */ (element));
        setAttributes(element, { tabindex: element === stop ? "0" : reachable ? "-1" : null });
      }
    }
  }

  /** The nearest pile in line with this one. @param {string} from @param {number} x @param {number} y */
  #neighbor(from, x, y) {
    const here = this.renderer.piles[from].getBoundingClientRect();
    const ahead = PILES.map((pile) => {
      const box = this.renderer.piles[pile].getBoundingClientRect();
      const inLine = x
        ? box.top < here.bottom - 1 && box.bottom > here.top + 1
        : box.left < here.right - 1 && box.right > here.left + 1;
      const along = (box.x - here.x) * x + (box.y - here.y) * y;
      return {
        pile,
        along: inLine ? along : 0,
        distance: Math.hypot(box.x - here.x, box.y - here.y),
      };
    }).filter(({ along }) => along > 1);
    return ahead.sort((a, b) => a.along - b.along || a.distance - b.distance)[0]?.pile;
  }
}

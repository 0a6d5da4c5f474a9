/** A run of cards under the pointer, and the piles that it overlaps. */
/** @import {Piece} from "./piece.js" */
/** @import {Renderer} from "./render.js" */
import { COLUMNS, FOUNDATIONS, placeOf } from "./piles.js";
import { markTargets } from "./marks.js";
import { halt } from "./motion.js";

export class Drag {
  /** @type {string | undefined} */
  #marked;
  #offset = { x: 0, y: 0 };

  /** @param {Renderer} renderer @param {Piece[]} run @param {() => string[]} legalPlaces */
  constructor(renderer, run, legalPlaces) {
    this.renderer = renderer;
    this.run = run;
    this.card = run[0].card ?? "";
    this.source = run[0].pile;
    this.legalPlaces = legalPlaces;
    // Measured once: reading the layout on every move would cost frames.
    const { x, y } = run[0].slot.getBoundingClientRect();
    const { width, height } = run[0].body.getBoundingClientRect();
    this.start = { x, y, width, height };
    this.targets = [...FOUNDATIONS, ...COLUMNS]
      .filter((pile) => placeOf(pile) !== placeOf(this.source))
      .map((pile) => ({ place: placeOf(pile), box: renderer.piles[pile].getBoundingClientRect() }));
    renderer.root.classList.add("dragging");
    for (const piece of run) {
      halt(piece);
      piece.slot.classList.add("carried");
      piece.body.style.zIndex = String(200 + piece.index);
    }
  }

  /** @param {number} x @param {number} y */
  moveBy(x, y) {
    this.#offset = { x, y };
    for (const piece of this.run) piece.body.style.transform = `translate(${x}px, ${y}px)`;
    this.#mark(this.place());
  }

  /** The legal place that it overlaps most. @param {boolean} orAny With none, an illegal one. */
  place(orAny = false) {
    return this.#overlapped(this.legalPlaces()) ?? (orAny ? this.#overlapped(null) : undefined);
  }

  /** @param {string[] | null} legal */
  #overlapped(legal) {
    const { width, height } = this.start;
    const [x, y] = [this.start.x + this.#offset.x, this.start.y + this.#offset.y];
    const overlaps = this.targets
      .filter(({ place }) => legal?.includes(place) ?? (place !== "f" || this.run.length === 1))
      .map(({ place, box }) => ({
        place,
        area:
          Math.max(0, Math.min(x + width, box.right) - Math.max(x, box.left)) *
          Math.max(0, Math.min(y + height, box.bottom) - Math.max(y, box.top)),
      }))
      .filter(({ area }) => area > 0)
      .sort((a, b) => b.area - a.area);
    return overlaps.at(0)?.place;
  }

  /** Let go. The next render glides the cards from where they are. */
  release() {
    this.#mark(undefined);
    this.renderer.root.classList.remove("dragging");
    for (const piece of this.run) piece.slot.classList.remove("carried");
  }

  /** @param {string | undefined} place */
  #mark(place) {
    if (place !== this.#marked) markTargets(this.renderer, this.card, place ? [place] : []);
    this.#marked = place;
  }
}

/** Arrows over the board, each from a card to where it goes. */
/** @import {Renderer} from "../board/render.js" */
/** @import {Move} from "../engine/moves.js" */
import { pileAt } from "../board/piles.js";
import { RECYCLE, partsOf } from "../engine/moves.js";
import { draw } from "../ui/svg.js";
import { shortName } from "../ui/names.js";

/** @typedef {{move: Move, kind: "played" | "better", isDrawn?: boolean}} Arrow */

/** Two arrows bend to different sides, so that they differ where they share their ends. */
const BENDS = { played: 0.16, better: -0.16 };

export class Arrows {
  #layer = draw("svg", { class: "arrows", "aria-hidden": "true" });
  /** @type {Arrow[]} */
  #shown = [];

  /** @param {Renderer} renderer */
  constructor(renderer) {
    this.renderer = renderer;
    renderer.root.append(this.#layer);
    const watcher = new ResizeObserver(() => this.show(this.#shown));
    for (const element of [renderer.root, ...Object.values(renderer.piles)])
      watcher.observe(element);
  }

  /** @param {Arrow[]} arrows */
  show(arrows) {
    this.#shown = arrows;
    this.#layer.replaceChildren(...arrows.map((arrow) => this.#draw(arrow)));
  }

  /** @param {Arrow} arrow */
  #draw({ move, kind, isDrawn }) {
    const { renderer } = this;
    const [card, place] = partsOf(move);
    const [stock, waste] = [renderer.topOf("stock"), renderer.topOf("waste")];
    const start = (card && !isDrawn && renderer.piece(card)?.slot) || stock;
    const end = card ? renderer.topOf(pileAt(card, place)) : waste;
    const [from, to] = (move === RECYCLE ? [waste, stock] : [start, end]).map((each) =>
      this.#middleOf(each),
    );
    const [across, down, size] = [to.x - from.x, to.y - from.y, from.width];
    const x = (from.x + to.x) / 2 - down * BENDS[kind];
    const y = (from.y + to.y) / 2 + across * BENDS[kind];
    const angle = (Math.atan2(to.y - y, to.x - x) * 180) / Math.PI;
    const d = `M${from.x} ${from.y}Q${x} ${y} ${to.x} ${to.y}`;
    const head = `translate(${to.x} ${to.y}) rotate(${angle}) scale(${size / 80})`;
    const label = {
      x: from.x,
      y: from.y,
      "font-size": Math.max(size * 0.34, 16),
      "stroke-width": size * 0.14,
    };
    return draw(
      "g",
      { class: kind, "data-move": move },
      draw("path", { class: "edge", d, "stroke-width": size * 0.15 }),
      draw("path", { class: "line", d, "stroke-width": size * 0.09, pathLength: 100 }),
      draw("path", { class: "head", d: "M18 0-16-18v36z", transform: head }),
      isDrawn ? draw("text", label, shortName(card)) : "",
    );
  }

  /** Of what shows of a card, away from its rank and suit. @param {HTMLElement} element */
  #middleOf(element) {
    const [box, board] = [element, this.renderer.root].map((each) => each.getBoundingClientRect());
    const next = element.closest(".column") && element.nextElementSibling?.getBoundingClientRect();
    const isCovered = next && next.top > box.top;
    const [right, down] = isCovered ? [0.86, (next.top - box.top) / 2] : [0.5, box.height * 0.62];
    const { width } = box;
    return { x: box.left - board.left + width * right, y: box.top - board.top + down, width };
  }
}

/** Puts the pieces where a view says, then derives the motion from the difference. */
/** @import {Offset} from "./motion.js" */
/** @import {View} from "./piles.js" */
import { find, setAttributes } from "../ui/dom.js";
import { formatNumber } from "../ui/i18n.js";
import { COLUMNS, FOUNDATIONS, PILES } from "./piles.js";
import { assign } from "./assign.js";
import { mark } from "./marks.js";
import { dealOut, flip, glide, halt, isFlying, rise, timed } from "./motion.js";
import { Piece } from "./piece.js";

const FAN_STEP_MS = 35;
/** Draws closer together than this show their faces at once: a turn would lag behind the taps. */
const HURRY_MS = 220;

/** @typedef {"move" | "deal" | "still"} Arrival How the cards get to a new view. */

export class Renderer {
  pieces = Array.from({ length: 52 }, () => new Piece());
  #shown = "";
  #drawnAt = -Infinity;
  #hurried = false;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.piles = Object.fromEntries(
      PILES.map((name) => [name, find(`[data-pile="${name}"]`, root)]),
    );
  }

  /** @param {string} card */
  piece(card) {
    return this.pieces.find((piece) => piece.card === card);
  }

  /** @param {string} pile @returns {Piece[]} From bottom to top. */
  piecesIn(pile) {
    return this.pieces.filter((piece) => piece.pile === pile).sort((a, b) => a.index - b.index);
  }

  /** What stands for a pile: its top card, or its outline. @param {string} pile */
  topOf(pile) {
    const top = pile === "stock" ? undefined : this.piecesIn(pile).at(-1);
    return top?.slot ?? find(".spot", this.piles[pile]);
  }

  /** @param {View} view @param {Arrival} arrival */
  render(view, arrival) {
    const before = this.#shown;
    this.#shown = JSON.stringify([view.piles, view.draw, view.pass]);
    if (arrival === "move") {
      if (this.#shown !== before || this.pieces.some((piece) => piece.dropped)) this.#animate(view);
      return;
    }
    // With no names to follow, as many pieces as possible stay where they are.
    for (const piece of this.pieces) piece.card = null;
    this.#arrange(view);
    mark(this, "landed", []);
    for (const piece of this.pieces) {
      halt(piece);
      piece.paint();
      piece.stack();
    }
    if (arrival !== "deal") return;
    const rows = COLUMNS.flatMap((pile) => this.piecesIn(pile)).sort((a, b) => a.index - b.index);
    dealOut(rows, this.piles.stock.getBoundingClientRect());
  }

  /** @param {View} view */
  #arrange(view) {
    const parts = assign(this.pieces, view.piles);
    const { stock, waste } = view.piles;
    const { passes, pass = 1 } = view;
    this.piles.stock.classList.toggle("spent", !stock.length && (!waste.length || pass === passes));
    setAttributes(this.piles.stock, {
      "data-pass": passes ? `${formatNumber(pass)}/${formatNumber(passes)}` : null,
    });
    const staying = new Set(
      parts.filter((p) => p.piece.pile === p.pile && p.piece.index === p.index).map((p) => p.piece),
    );
    for (const piece of this.pieces.filter((each) => !staying.has(each))) {
      piece.slot.remove();
      piece.pile = "";
      if (!parts.length) piece.name(null);
    }
    /** @type {HTMLElement | undefined} */
    let below;
    for (const { piece, pile, index, card } of parts) {
      if (!staying.has(piece))
        (index && below ? below : find(".spot", this.piles[pile])).after(piece.slot);
      below = piece.slot;
      Object.assign(piece, { pile, index }).name(card);
      const size = view.piles[pile].length;
      const shown = pile === "waste" ? Math.min(view.draw, size) : 1;
      const fan = pile === "waste" ? Math.max(0, index - (size - shown)) : 0;
      piece.slot.style.setProperty("--fanned", fan ? String(fan) : null);
      piece.slot.classList.toggle("fanned", fan > 0);
      piece.slot.classList.toggle(
        "buried",
        !COLUMNS.includes(pile) && index < size - (pile === "stock" ? view.draw : shown) - 1,
      );
    }
  }

  /** @param {View} view */
  #animate(view) {
    const before = this.pieces.map((piece) => {
      const rest = piece.slot.getBoundingClientRect();
      const seen = isFlying(piece) || piece.dropped ? piece.body.getBoundingClientRect() : rest;
      return { pile: piece.pile, card: piece.card, rest, seen };
    });
    this.#arrange(view);
    const changes = this.pieces.map((piece, at) => ({
      piece,
      was: before[at],
      rest: piece.slot.getBoundingClientRect(),
    }));
    const travelers = changes
      .filter(({ piece, was }) => was.pile && piece.pile !== was.pile)
      .map(({ piece }) => piece);
    const drawn = travelers
      .filter(({ pile }) => pile === "waste")
      .sort((a, b) => a.index - b.index);
    const rising = travelers.filter(({ pile }) => FOUNDATIONS.includes(pile));
    /** @type {Map<Piece, Offset>} */
    const starts = new Map();
    this.#noteTravel(travelers);

    for (const { piece, was, rest } of changes) {
      const from = { x: was.seen.x - rest.x, y: was.seen.y - rest.y };
      const delay = drawn.length <= 3 ? timed(Math.max(drawn.indexOf(piece), 0) * FAN_STEP_MS) : 0;
      if (!was.pile || !piece.pile) {
        piece.paint();
        piece.stack();
        continue;
      }
      const isCarried = piece.slot.classList.contains("carried");
      if (rising.length > 1 && rising.includes(piece) && !isCarried) {
        starts.set(piece, from);
        continue;
      }
      const atOnce = this.#hurried && piece.pile === "waste";
      if (!piece.card !== !was.card) flip(piece, atOnce ? null : delay);
      if (isCarried) continue;
      const inAir = travelers.includes(piece) || piece.inAir;
      const moved = Math.hypot(rest.x - was.rest.x, rest.y - was.rest.y) > 0.5;
      if (moved || piece.dropped) glide(piece, from, { delay, inAir });
      else if (!isFlying(piece)) piece.stack();
    }
    rise(starts);
  }

  /** @param {Piece[]} travelers */
  #noteTravel(travelers) {
    if (!travelers.length) return;
    const placed = travelers
      .filter(({ card, pile }) => card && pile !== "waste")
      .sort((a, b) => a.index - b.index);
    const oneRun = placed.every(({ pile }) => pile === placed[0].pile);
    mark(this, "landed", oneRun ? [placed[0]?.slot] : []);
    if (placed.length) return;
    this.#hurried = performance.now() - this.#drawnAt < HURRY_MS;
    this.#drawnAt = performance.now();
  }
}

/** Draws a view and reports what the player means. It knows no rules and no network. */
/** @import {Card} from "../engine/cards.js" */
/** @import {View} from "./piles.js" */
/** @import {Arrival} from "./render.js" */
import { setAttributes } from "../ui/dom.js";
import { isPlain } from "../ui/keys.js";
import { COLUMNS, pileOf, placeOf, placesFor, runFrom, viewOf } from "./piles.js";
import { Drag } from "./drag.js";
import { ARROWS, Focus } from "./focus.js";
import { label } from "./labels.js";
import { mark, markMove, markTargets } from "./marks.js";
import { shake } from "./motion.js";
import { Pointer } from "./pointer.js";
import { Renderer } from "./render.js";

/**
 * @typedef {object} Intents
 * @property {() => void} stock
 * @property {(card: Card) => void} [send] To its best place.
 * @property {(card: Card) => void} [secondTap]
 * @property {() => void} [allUp] Every card that can go to a foundation.
 * @property {(card: Card, place: string) => void} place
 * @property {(card: Card | null) => void} hold A card was picked up, or put back.
 */

export class Board {
  view = viewOf(null);
  /** Whether the cards take input. */
  enabled = false;
  /** Whether a tap picks a card up instead of sending it to its best place. */
  tapSelects = false;
  /** Whether even a plainly illegal try is reported, so that it can be told why. */
  teaching = false;
  /** @type {Card | null} */
  held = null;
  /** @type {Drag | null} */
  #drag = null;

  /** @param {HTMLElement} root @param {Intents | null} intents Null for a board that only shows. */
  constructor(root, intents) {
    this.root = root;
    this.intents = intents;
    this.renderer = new Renderer(root);
    this.focus = new Focus(this.renderer);
    this.pointer = new Pointer(root, {
      tap: (pile, card) => this.#choose(pile, card, this.tapSelects ? "select" : "send"),
      doubleTap: (card) => this.#doubleTap(card),
      pickUp: (card) => this.#startDrag(card),
    });
    // Screen readers leave the arrow keys to a toolbar.
    setAttributes(root, { role: intents ? "toolbar" : "group" });
    root.addEventListener("contextmenu", (event) => {
      // A long press asks for the menu too, but with no button.
      if (event.button !== 2 || event.defaultPrevented || !this.enabled || !intents?.allUp) return;
      event.preventDefault();
      intents.allUp();
    });
    root.addEventListener("keydown", (event) => this.#key(event));
  }

  /** Whether the player has a finger down or a card in hand. */
  get busy() {
    return this.pointer.pressed || this.held !== null;
  }

  /** @param {View} view @param {Arrival} arrival */
  show(view, arrival = "move") {
    const inHand = this.#drag?.card ?? this.held;
    /** @param {View} shown @param {Card} card */
    const seat = ({ piles }, card) => `${pileOf(piles, card)} ${runFrom(piles, card)}`;
    if (
      inHand &&
      !(this.enabled && arrival === "move" && seat(view, inHand) === seat(this.view, inHand))
    )
      this.letGo();
    this.view = view;
    this.focus.keepThrough(() => {
      this.renderer.render(view, arrival);
      label(this.renderer, view, this.intents !== null);
    });
    this.#markHeld();
  }

  /** Put back whatever is dragged or held. */
  letGo() {
    this.pointer.cancel();
    this.#hold(null);
  }

  /** Highlight a move, or nothing. @param {string | null} move */
  point(move) {
    markMove(this.renderer, move);
  }

  /** Show that a card, or the stock, cannot move. @param {Card} [card] */
  refuse(card) {
    if (!card) shake(this.renderer.topOf("stock"));
    else for (const piece of this.#run(card)) shake(piece.paper);
  }

  /** Send the held or focused card to its foundation. */
  sendUp() {
    const card = this.held ?? this.focus.place?.card;
    if (card && this.enabled) this.#place(card, "f");
  }

  /** @param {Card} card */
  #run(card) {
    const first = this.renderer.piece(card);
    return first ? this.renderer.piecesIn(first.pile).slice(first.index) : [];
  }

  /** Outside the columns, only a pile's top card can be taken. @param {Card} card */
  #isFree(card) {
    const run = this.#run(card);
    return run.length === 1 || COLUMNS.includes(run[0]?.pile);
  }

  /** @param {Card} card */
  #placesFor(card) {
    return placesFor(this.view.legal, card);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const { place } = this.focus;
    if (!place || !isPlain(event)) return;
    if (event.key in ARROWS) this.focus.step(ARROWS[event.key]);
    else if (event.key !== "Enter" && event.key !== " ") return;
    // A key held down turns through the stock, but never plays one card after another.
    else if (!this.#drag && (!event.repeat || place.pile === "stock")) {
      this.#choose(place.pile, place.card, event.key === " " || this.tapSelects ? "hold" : "send");
    }
    event.preventDefault();
  }

  /** @param {string} pile @param {Card | undefined} card
   * @param {"send" | "select" | "hold"} how A tap selects; a key holds. */
  #choose(pile, card, how) {
    if (!this.enabled) return;
    const { held } = this;
    const elsewhere =
      held && pile && !["stock", "waste", pileOf(this.view.piles, held)].includes(pile);
    if (elsewhere) {
      // A tap on a card that can move, where the held one cannot go, is a change of mind.
      const refused = !this.#placesFor(held).includes(placeOf(pile));
      const rather =
        how === "select" && !this.teaching && refused && card && this.#placesFor(card).length;
      return rather ? this.#hold(card) : this.#place(held, placeOf(pile));
    }
    if (pile === "stock") this.intents?.stock();
    else if (!card || card === held) this.#hold(null);
    else if (!this.#isFree(card)) shake(this.#run(card)[0].paper);
    else if (held || how === "select" || how === "hold") this.#hold(card);
    else this.intents?.send?.(card);
  }

  /** @param {Card} card */
  #doubleTap(card) {
    if (!this.enabled) return;
    if (card !== this.held) this.intents?.secondTap?.(card);
    else if (!this.teaching && !this.#placesFor(card).includes("f")) this.#hold(null);
    else this.#place(card, "f");
  }

  /** @param {Card} card @param {string} place */
  #place(card, place) {
    this.held = null;
    this.#markHeld();
    this.intents?.place(card, place);
  }

  /** @param {Card | null} card */
  #hold(card) {
    if (card === this.held) return;
    this.held = card;
    this.#markHeld();
    this.intents?.hold(card);
  }

  #markHeld() {
    const { held } = this;
    mark(this.renderer, "held", held ? this.#run(held).map((piece) => piece.slot) : []);
    if (!this.#drag) markTargets(this.renderer, held ?? "", held ? this.#placesFor(held) : []);
  }

  /** @param {Card} card */
  #startDrag(card) {
    if (!this.enabled || !this.#isFree(card)) return null;
    this.#hold(null);
    const drag = (this.#drag = new Drag(this.renderer, this.#run(card), () =>
      this.#placesFor(card),
    ));
    /** @param {string} [place] */
    const end = (place) => {
      this.#drag = null;
      drag.release();
      if (place) this.intents?.place(card, place);
      if (drag.run.some((piece) => piece.dropped)) this.show(this.view);
    };
    return {
      moveBy: drag.moveBy.bind(drag),
      drop: () => end(drag.place(this.teaching)),
      cancel: () => end(),
    };
  }
}

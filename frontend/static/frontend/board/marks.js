/** Highlights on cards and piles. */
/** @import {Card} from "../engine/cards.js" */
/** @import {Renderer} from "./render.js" */
import { findAll } from "../ui/dom.js";
import { pileAt } from "./piles.js";

/** Give a class to just these elements.
 * @param {Renderer} renderer @param {string} name @param {(HTMLElement | undefined)[]} elements */
export function mark(renderer, name, elements) {
  for (const old of findAll(`.${name}`, renderer.root))
    if (!elements.includes(old)) old.classList.remove(name);
  for (const element of elements) element?.classList.toggle(name, true);
}

/** @param {Renderer} renderer @param {string | null} move */
export function markMove(renderer, move) {
  const [card, place] = move?.split(">") ?? [];
  const goal = place ? [renderer.topOf(pileAt(card, place))] : [];
  const start = place ? renderer.piece(card)?.slot : renderer.topOf("stock");
  mark(renderer, "hinted", move ? [start, ...goal] : []);
  mark(renderer, "goal", goal);
}

/** @param {Renderer} renderer @param {Card} card @param {string[]} places */
export function markTargets(renderer, card, places) {
  mark(
    renderer,
    "target",
    places.map((place) => renderer.topOf(pileAt(card, place))),
  );
}

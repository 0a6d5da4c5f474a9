/** One of the 52 things on the table. It learns which card it is when it is turned face up. */
/** @import {Card} from "../engine/cards.js" */
import { setAttributes } from "../ui/dom.js";

/** Above every card that is at rest. */
const IN_AIR = 100;

const template = document.createElement("template");
template.innerHTML =
  '<div class="slot"><div class="body"><div class="card"><div class="face">' +
  '<svg viewBox="0 0 100 140" preserveAspectRatio="xMidYMin" aria-hidden="true"><use/></svg>' +
  "</div></div></div></div>";

export class Piece {
  /** The slot rests in its pile and takes input; the body flies; the paper turns over. */
  slot = /** @type {HTMLElement} */ (template.content.children[0].cloneNode(true));
  body = /** @type {HTMLElement} */ (this.slot.children[0]);
  paper = /** @type {HTMLElement} */ (this.body.children[0]);
  face = /** @type {HTMLElement} */ (this.paper.children[0]);
  /** @type {Card | null} */
  card = null;
  pile = "";
  index = 0;

  get inAir() {
    return Number(this.body.style.zIndex) >= IN_AIR;
  }

  /** Whether a drag has left it away from its slot. */
  get dropped() {
    return this.body.style.transform !== "" && !this.slot.classList.contains("carried");
  }

  /** @param {Card | null} card */
  name(card) {
    this.card = card;
    setAttributes(this.slot, { "data-card": card });
    if (card) this.paint();
  }

  /** A card that turns face down keeps its picture until this is called. */
  paint() {
    setAttributes(this.face, { "data-face": this.card });
    setAttributes(this.face.children[0].children[0], { href: this.card && `#face-${this.card}` });
  }

  /** @param {boolean} [inAir] */
  stack(inAir = false) {
    this.body.style.zIndex = String(this.index + (inAir ? IN_AIR : 1));
  }
}

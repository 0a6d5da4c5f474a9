/** The stock's cards in their order, which a player can learn by turning through it. */
/** @import {Card} from "../engine/cards.js" */
/** @import {Position} from "../engine/position.js" */
import { stockIsUnseen, talon } from "../engine/position.js";
import { reachable } from "../engine/steps.js";
import { make, setAttributes } from "../ui/dom.js";
import { gettext } from "../ui/i18n.js";
import { CARD_NAMES, shortName } from "../ui/names.js";

export class StockOrder {
  /** @type {Map<Card, HTMLElement>} */
  #chips = new Map();
  #shown = "";

  /** @param {HTMLElement} root @param {(card: Card) => void} turnTo */
  constructor(root, turnTo) {
    this.root = root;
    this.turnTo = turnTo;
  }

  /** Under a limit, the stock of a first pass is unknown.
   * @param {Position} grouped Where the turning begins. @param {Position} position Where it stands. */
  show(grouped, { waste }) {
    const cards = stockIsUnseen(grouped) ? [] : talon(grouped);
    const tops = reachable(grouped);
    const shown = `${cards} ${[...tops.keys()]}`;
    if (shown !== this.#shown) {
      this.#shown = shown;
      this.#chips = new Map(cards.map((card) => [card, this.#chip(card, tops.has(card))]));
      this.root.replaceChildren(...this.#chips.values());
    }
    for (const [card, chip] of this.#chips)
      setAttributes(chip, { "aria-current": card === waste.at(-1) ? "true" : null });
  }

  /** @param {Card} card @param {boolean} comesUp */
  #chip(card, comesUp) {
    const [className, values] = [`suit-${card[1]}`, { card: CARD_NAMES[card] }];
    const name = comesUp
      ? gettext("Turn the stock to the %(card)s", values)
      : gettext("%(card)s, out of reach", values);
    const texts = [
      make("span", { ariaHidden: "true" }, shortName(card)),
      make("span", { className: "unseen" }, name),
    ];
    return comesUp
      ? make("button", { className, onclick: () => this.turnTo(card) }, ...texts)
      : make("div", { className }, ...texts);
  }
}

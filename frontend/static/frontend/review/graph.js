/** The chance after each move, as a graph that scrubs the board, and the same in words. */
/** @import {Move} from "../engine/moves.js" */
/** @import {Moment} from "./findings.js" */
import { find, make, setAttributes } from "../ui/dom.js";
import { formatNumber, formatPercent, gettext } from "../ui/i18n.js";
import { placeOf } from "./findings.js";
import { describe } from "./moments.js";

/** A finger that lands this near a marked moment means it. */
const SNAP_PX = 10;

export class Graph {
  #root = find(".scrubber");
  #slider = /** @type {HTMLInputElement} */ (find("input", this.#root));
  /** @type {number[]} */
  #marked = [];

  /** @param {(at: number) => void} go */
  constructor(go) {
    this.#slider.oninput = () => go(this.#slider.valueAsNumber);
    // A range input follows only a finger that starts on its thumb.
    this.#root.onpointerdown = (event) => {
      this.#root.setPointerCapture(event.pointerId);
      go(this.#placeAt(event, SNAP_PX));
    };
    this.#root.onpointermove = (event) =>
      this.#root.hasPointerCapture(event.pointerId) && go(this.#placeAt(event, SNAP_PX / 2));
  }

  /** @param {number} length @param {number[]} chances None, for a line that has no analysis.
   * @param {Moment[]} moments */
  draw(length, chances, moments) {
    this.#slider.max = String(length);
    this.#marked = moments.map(placeOf);
    const points = chances.map((chance, at) => `${at / (length || 1)},${1 - chance}`).join(" ");
    for (const shape of this.#root.querySelectorAll("polygon, polyline"))
      shape.setAttribute(
        "points",
        shape.matches("polygon") && points ? `0,1 ${points} 1,1` : points,
      );
    const marks = moments.map((moment) => {
      const mark = make("span", { className: `mark ${moment.kind}` });
      mark.style.setProperty("--at", String(placeOf(moment) / length));
      mark.style.setProperty("--chance", String(chances[placeOf(moment)]));
      return mark;
    });
    find(".marks", this.#root).replaceChildren(...marks);
  }

  /** @param {number} at @param {string} text What a screen reader says of it. */
  point(at, text) {
    this.#slider.value = String(at);
    setAttributes(this.#slider, { "aria-valuetext": text });
    this.#root.style.setProperty("--at", String(at / (Number(this.#slider.max) || 1)));
  }

  /** @param {PointerEvent} event @param {number} snap */
  #placeAt({ clientX }, snap) {
    const { left, width } = this.#root.getBoundingClientRect();
    const perPixel = Number(this.#slider.max) / width;
    const exact = (clientX - left) * perPixel;
    /** @param {number} at */
    const gap = (at) => Math.abs(at - exact);
    const [nearest] = this.#marked.toSorted((one, other) => gap(one) - gap(other));
    return gap(nearest) <= snap * perPixel ? nearest : Math.round(exact);
  }
}

/** The rows where the chance changes. @param {number[]} chances @param {Move[]} moves */
export function tabulate(chances, moves) {
  const shown = chances.map(formatPercent);
  const rows = shown.flatMap((chance, at) => {
    const played = at ? describe([moves[at - 1]]) : gettext("The deal");
    const cells = [formatNumber(at), played, chance].map((text) => make("td", {}, text));
    return chance === shown[at - 1] ? [] : [make("tr", {}, ...cells)];
  });
  find('[data-review="chances"]').replaceChildren(...rows);
}

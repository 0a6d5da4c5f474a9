/** A line chart, with the same figures as a table. */
import { make } from "../ui/dom.js";
import { gettext } from "../ui/i18n.js";
import { draw } from "../ui/svg.js";

/** @typedef {{x: number, label: string, value: number}} Point */
/** @typedef {{title: string, across: string, format: (value: number) => string, steps: number[], top?: number, waiting?: string}} Measure */

const HEIGHT = 160;
const [LEFT, RIGHT, TOP, BOTTOM] = [46, 8, 12, 24];
const MAX_DOTS = 30;

/** A chart runs from left to right, where the marks in an Arabic date would scramble it. @param {string} text */
const isolated = (text) => `\u2068${text.replaceAll("\u200f", "")}\u2069`;

/** @param {Measure} measure @param {Point[]} points In order. @param {number} width */
function plot({ title, format, steps, top }, points, width) {
  const highest = top ?? Math.max(...points.map(({ value }) => value));
  const step = steps.find((each) => each * 4 >= highest) ?? Math.ceil(highest / 4);
  const ticks = [0, 1, 2, 3, 4].map((tick) => tick * step);
  const [first, last] = [points[0], points[points.length - 1]];
  const span = last.x - first.x;
  /** @param {Point} point */
  const x = (point) =>
    LEFT + 8 + (width - LEFT - RIGHT - 8) * (span ? (point.x - first.x) / span : 0.5);
  /** @param {number} value */
  const y = (value) => HEIGHT - BOTTOM - ((HEIGHT - TOP - BOTTOM) * value) / ticks[4];
  const spots = points.map((point) => [x(point), y(point.value)]);
  const ends = span ? [first, last] : [first];
  return draw(
    "svg",
    {
      viewBox: `0 0 ${width} ${HEIGHT}`,
      role: "img",
      "aria-label": gettext("%(title)s: a chart. Its figures follow as a table.", { title }),
    },
    ...ticks.flatMap((tick) => [
      draw("line", { class: "grid", x1: LEFT, x2: width, y1: y(tick), y2: y(tick) }),
      draw("text", { x: LEFT - 6, y: y(tick) + 4, "text-anchor": "end" }, format(tick)),
    ]),
    ...ends.map((point, at) =>
      draw(
        "text",
        { x: x(point), y: HEIGHT - 4, "text-anchor": span ? ["start", "end"][at] : "middle" },
        isolated(point.label),
      ),
    ),
    draw("polygon", {
      class: "area",
      points: [[x(first), y(0)], ...spots, [x(last), y(0)]].join(" "),
    }),
    draw("polyline", { class: "line", points: spots.join(" ") }),
    ...(spots.length > MAX_DOTS ? [] : spots).map(([cx, cy]) => draw("circle", { cx, cy, r: 3.5 })),
  );
}

/** @param {Measure} measure @param {Point[]} points @param {number} width */
export function chart(measure, points, width) {
  const box = make("div", { className: "chart panel" }, make("h3", {}, measure.title));
  if (!points.length) {
    box.append(make("p", {}, measure.waiting ?? gettext("This chart starts with your first win.")));
    return box;
  }
  const head = [measure.across, measure.title].map((text) => make("th", { scope: "col" }, text));
  const rows = points.map(({ label, value }) =>
    make("tr", {}, make("td", {}, label), make("td", {}, measure.format(value))),
  );
  const table = make(
    "table",
    {},
    make("thead", {}, make("tr", {}, ...head)),
    make("tbody", {}, ...rows),
  );
  box.append(
    plot(measure, points, width),
    make("details", {}, make("summary", {}, gettext("Show as a table")), table),
  );
  return box;
}

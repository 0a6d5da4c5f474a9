/** A line chart of both modes over time, with the same figures as a table. */
import { make } from "../ui/dom.js";
import { formatDay, gettext } from "../ui/i18n.js";
import { modeName } from "../ui/names.js";

/** @typedef {{date: string, draw: number, value: number}} Point */
/** @typedef {{title: string, format: (value: number) => string, steps: number[], top?: number}} Measure */

const HEIGHT = 170;
const [LEFT, RIGHT, TOP, BOTTOM] = [46, 8, 12, 24];
const MODES = [1, 3];

/** @param {string} tag @param {Record<string, string | number>} attributes @param {(Node | string)[]} children */
function draw(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** The modes differ in shape and dash as well as color. @param {number} mode @param {number[][]} spots */
function series(mode, spots) {
  const marks = spots.map(([x, y]) =>
    draw("rect", { x: x - 3.5, y: y - 3.5, width: 7, height: 7, rx: mode === 1 ? 4 : 0 }),
  );
  return draw(
    "g",
    { class: `series draw${mode}` },
    draw("polyline", { points: spots.join(" ") }),
    ...marks,
  );
}

/** @param {Measure} measure @param {Point[]} points In order of date. @param {number} width */
function plot({ title, format, steps, top }, points, width) {
  const highest = top ?? Math.max(...points.map(({ value }) => value));
  const step = steps.find((each) => each * 4 >= highest) ?? Math.ceil(highest / 4);
  const ticks = [0, 1, 2, 3, 4].map((tick) => tick * step);
  const [first, last] = [points[0].date, points[points.length - 1].date];
  const span = Date.parse(last) - Date.parse(first);
  /** @param {string} date */
  const x = (date) =>
    LEFT +
    8 +
    (width - LEFT - RIGHT - 8) * (span ? (Date.parse(date) - Date.parse(first)) / span : 0.5);
  /** @param {number} value */
  const y = (value) => HEIGHT - BOTTOM - ((HEIGHT - TOP - BOTTOM) * value) / ticks[4];
  const ends = span
    ? [
        [first, "start"],
        [last, "end"],
      ]
    : [[first, "middle"]];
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
    ...ends.map(([date, anchor]) =>
      draw("text", { x: x(date), y: HEIGHT - 4, "text-anchor": anchor }, formatDay(date)),
    ),
    ...MODES.map((mode) =>
      series(
        mode,
        points.filter((point) => point.draw === mode).map(({ date, value }) => [x(date), y(value)]),
      ),
    ),
  );
}

/** @param {Measure} measure @param {Point[]} points @param {number} width */
export function chart(measure, points, width) {
  const heading = make("h3", {}, measure.title);
  if (!points.length)
    return make(
      "div",
      { className: "chart" },
      heading,
      make("p", {}, gettext("This chart starts with your first win.")),
    );
  const keys = MODES.map((mode) =>
    make(
      "span",
      { className: "key" },
      draw(
        "svg",
        { width: 30, height: 10, "aria-hidden": "true" },
        series(mode, [
          [4, 5],
          [26, 5],
        ]),
      ),
      modeName(mode),
    ),
  );
  const head = [gettext("Start date"), gettext("Mode"), measure.title].map((text) =>
    make("th", { scope: "col" }, text),
  );
  const rows = points.map((point) =>
    make(
      "tr",
      {},
      ...[formatDay(point.date), modeName(point.draw), measure.format(point.value)].map((text) =>
        make("td", {}, text),
      ),
    ),
  );
  const table = make(
    "table",
    {},
    make("thead", {}, make("tr", {}, ...head)),
    make("tbody", {}, ...rows),
  );
  const figures = make("details", {}, make("summary", {}, gettext("Show as a table")), table);
  return make(
    "div",
    { className: "chart" },
    heading,
    ...keys,
    plot(measure, points, width),
    figures,
  );
}

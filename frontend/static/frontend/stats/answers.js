/** The three answers that the statistics open with, each with a small picture. */
/** @import {Saved} from "../sync/saved.js" */
import { habitTrend, roundPicture } from "../lesson/today.js";
import { find, make, setText } from "../ui/dom.js";
import { formatNumber, formatPercent, gettext } from "../ui/i18n.js";
import { draw } from "../ui/svg.js";

/**
 * @typedef {{value: number, margin: number, games: number}} Strength
 * @typedef {{games: number, change: string | null, lately: Strength | null, earlier: Strength | null, curve: number[]}} Trend
 * @typedef {{cause: string, title: string, tip: string | null, theme: string | null, cost: number, lately: number, earlier: number}} Habit
 */

/** The games that a strength needs, and those that a habit needs. */
const [FOR_STRENGTH, FOR_HABITS] = [10, 5];
const MAX_BARS = 4;
const [WIDTH, HEIGHT] = [240, 56];

/** @param {string} name @param {string} answer @param {string} detail @param {Element} picture */
function show(name, answer, detail, picture) {
  const panel = find(`[data-answer="${name}"]`);
  setText(find(".answer", panel), answer);
  setText(find(".detail", panel), detail);
  find(".figure", panel).replaceChildren(picture);
}

/** @param {{trend: Trend, games: number, habits: Habit[]}} progress @param {Saved} saved */
export function showAnswers({ trend, games, habits }, saved) {
  showTrend(trend);
  const known = games < FOR_HABITS ? [] : habits.filter(({ cause }) => cause !== "unknown");
  showCosts(games, known);
  const taught = known.find(({ theme }) => theme);
  const detail = taught
    ? habitTrend(taught, games)
    : gettext("Once your games show a habit, the drills will work on it.");
  show("practice", taught?.tip ?? gettext("A little of everything."), detail, roundPicture(saved));
}

/** @param {Trend} trend */
function showTrend({ games, change, lately, earlier, curve }) {
  const tooFew = gettext("It is too early to tell.");
  if (!lately) {
    const text = gettext(
      "Games so far: %(done)s of the 10 that it takes. Retries and games with many hints or undos do not count.",
      { done: games },
    );
    return show("better", tooFew, text, steps(games, FOR_STRENGTH));
  }
  const values = {
    share: formatPercent(lately.value),
    low: formatPercent(Math.max(lately.value - lately.margin, 0)),
    high: formatPercent(Math.min(lately.value + lately.margin, 1)),
    before: formatPercent(earlier?.value ?? 0),
  };
  const now = gettext(
    "With luck taken out, you would win about %(share)s of deals: somewhere from %(low)s to %(high)s.",
    values,
  );
  const then = earlier
    ? gettext("Before that it was about %(before)s.", values)
    : gettext("After 20 games, you will see whether that is changing.");
  /** @type {Record<string, string>} */
  const answers = {
    better: gettext("Yes, you are."),
    worse: gettext("No, your latest games were weaker."),
    unclear: gettext("There is no clear change yet."),
  };
  show("better", change ? answers[change] : tooFew, `${now} ${then}`, line(curve, lately));
}

/** @param {number} games @param {Habit[]} habits */
function showCosts(games, habits) {
  if (games < FOR_HABITS) {
    const text = gettext("Games so far: %(done)s of the 5 that it takes.", { done: games });
    return show("costs", gettext("It is too early to tell."), text, steps(games, FOR_HABITS));
  }
  const [worst] = habits;
  if (!worst) {
    const text = gettext("Your latest games have no mistake with a known cause.");
    return show("costs", gettext("Nothing stands out."), text, steps(FOR_HABITS, FOR_HABITS));
  }
  const bars = habits.slice(0, MAX_BARS).map(({ title, cost }) => {
    const wins = formatNumber(Math.max(Math.round(100 * cost), 1));
    const bar = make("div", {}, make("dt", {}, title), make("dd", {}, wins));
    bar.style.setProperty("--share", String(cost / worst.cost));
    return bar;
  });
  const detail = gettext(
    "The wins that each habit costs you in 100 games, counting only clear mistakes:",
  );
  show("costs", worst.title, detail, make("dl", { className: "bars" }, ...bars));
}

/** @param {number} done @param {number} all */
function steps(done, all) {
  const dots = Array.from({ length: all }, (_, at) =>
    make("span", { className: at < done ? "done" : "" }),
  );
  return make("div", { className: "steps", ariaHidden: "true" }, ...dots);
}

/** Strength over the games, on a scale from none to all, and the margin of the latest figure.
 * @param {number[]} curve @param {Strength} lately */
function line(curve, { value, margin }) {
  const y = (/** @type {number} */ share) => HEIGHT * (1 - Math.min(Math.max(share, 0), 1));
  const values = curve.length > 1 ? curve : [value, value];
  const points = values.map((each, at) => [(WIDTH * at) / (values.length - 1), y(each)]);
  const [top, bottom] = [y(value + margin), y(value - margin)];
  return draw(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, preserveAspectRatio: "none", "aria-hidden": "true" },
    draw("rect", { y: top, width: WIDTH, height: bottom - top }),
    draw("polyline", { points: points.join(" ") }),
  );
}

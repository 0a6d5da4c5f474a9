/** The page of themes: today's practice, each theme's drills, and the player's own mistakes. */
/** @import {Saved} from "../sync/saved.js" */
import { idsIn, showProgress } from "../lesson/progress.js";
import { habitTrend, roundPicture, today } from "../lesson/today.js";
import { isSolved, roundOf } from "../sync/practice.js";
import { find, findAll, make, setAttributes, setText } from "../ui/dom.js";
import { formatNumber, gettext } from "../ui/i18n.js";

/** As in lessons/making.py. A theme shows the set that its player has reached. */
const A_SET = 15;

/** @param {Saved} saved */
export function showCourse(saved) {
  showProgress(saved);
  showToday(saved);
  for (const theme of findAll("[data-theme-drills]")) showTheme(saved, theme);
  find('#mistakes [data-action="begin"]').hidden = !saved.drills.mistakes.length;
}

/** @param {Saved} saved */
function showToday(saved) {
  const [round, { habit }] = [roundOf(saved, today()), saved.practice];
  const isDone = Boolean(round?.drills.every(({ id }) => id in round.results));
  find('[data-today="round"]').replaceChildren(roundPicture(saved));
  find('[data-today="done"]').hidden = find('[data-action="play"]').hidden = !isDone;
  find('#today [data-action="begin"]').hidden = isDone;
  find('[data-action="more"]').hidden = !isDone;
  find('[data-today="habit"]').hidden = !habit;
  setText(find('[data-today="habit"] strong'), habit?.title ?? "");
  setText(find('[data-today="habit"] span'), habit ? habitTrend(habit, habit.games) : "");
}

/** @param {Saved} saved @param {HTMLElement} theme */
function showTheme(saved, theme) {
  const done = idsIn(theme).map((id) => isSolved(saved, id));
  // One that was missed or skipped does not hold the player back in its set.
  const reached = Math.min(done.lastIndexOf(true) + 1, done.length - 1);
  const from = reached - (reached % A_SET);
  const list = find(".drill-links", theme);
  if (list.dataset.shown === `${done}`) return;
  list.dataset.shown = `${done}`;
  const items = done.slice(from, from + A_SET).map((solved, at) => {
    const number = from + at + 1;
    const ariaLabel = solved
      ? gettext("Drill %(number)s, solved", { number })
      : gettext("Drill %(number)s", { number });
    const link = { href: `#${theme.id}/${number}`, className: solved ? "solved" : "", ariaLabel };
    return make("li", {}, make("a", link, formatNumber(number)));
  });
  list.replaceChildren(...items);
  const next = done[reached] ? Math.max(done.indexOf(false), 0) : reached;
  setAttributes(find('[data-action="begin"]', theme), { href: `#${theme.id}/${next + 1}` });
}

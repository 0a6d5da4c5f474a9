/** How far a month has come toward its medals. A day counts in either mode. */
/** @import {DailyResult} from "./calendar.js" */
import { pictureOf } from "../ui/awards.js";
import { find, setText } from "../ui/dom.js";
import { gettext, ngettext } from "../ui/i18n.js";

/** @type {Record<string, (days: number) => string>} */
const STILL_TO_WIN = {
  bronze: (days) =>
    ngettext("%(count)s more day for bronze.", "%(count)s more days for bronze.", days),
  silver: (days) =>
    ngettext(
      "You have bronze. %(count)s more day for silver.",
      "You have bronze. %(count)s more days for silver.",
      days,
    ),
  gold: (days) =>
    ngettext(
      "You have silver. %(count)s more day for gold.",
      "You have silver. %(count)s more days for gold.",
      days,
    ),
};

/** @param {string} month As YYYY-MM. @param {DailyResult[]} results */
export function showMedal(month, results) {
  const box = find(".medal");
  const wins = results.filter((each) => each.won && each.date.startsWith(month));
  const won = new Set(wins.map(({ date }) => date)).size;
  const days = new Date(Number(month.slice(0, 4)), Number(month.slice(5)), 0).getDate();
  const { bronze, silver } = box.dataset;
  const goals = Object.entries({ bronze: Number(bronze), silver: Number(silver), gold: days });
  const held = goals.findLast(([, goal]) => won >= goal);
  const next = goals.find(([, goal]) => won < goal);
  box.classList.toggle("earned", Boolean(held));
  box.firstElementChild?.replaceWith(pictureOf(box, { id: (held ?? goals[0])[0] }));
  Object.assign(find('[data-month="bar"]'), { max: days, value: won });
  setText(
    find('[data-month="text"]'),
    ngettext("%(won)s of %(count)s day won", "%(won)s of %(count)s days won", days, { won }),
  );
  setText(
    find('[data-month="medal"]'),
    next ? STILL_TO_WIN[next[0]](next[1] - won) : gettext("You have this month’s gold medal."),
  );
}

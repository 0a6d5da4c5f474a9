/** How today's practice stands, on the pages that lead to it. */
/** @import {Saved} from "../sync/saved.js" */
import { A_ROUND, roundOf } from "../sync/practice.js";
import { make } from "../ui/dom.js";
import { gettext } from "../ui/i18n.js";

/** A comparison of fewer games on each side says nothing. */
const FEWEST_GAMES = 5;

/** A round is of one day on this device, and its sentences are in one language. */
export const today = () => ({
  day: new Date().toDateString(),
  language: document.documentElement.lang,
});

/** Five small cards: face down until tried, and then solved or to come back. @param {Saved} saved */
export function roundPicture(saved) {
  const round = roundOf(saved, today());
  const results = Array.from({ length: A_ROUND }, (_, at) => round?.results[round.drills[at]?.id]);
  const cards = results.map((solved) =>
    make("span", { className: solved === undefined ? "" : solved ? "solved" : "missed" }),
  );
  const done = results.filter((solved) => solved !== undefined).length;
  const label = gettext("Done today: %(done)s of %(all)s", { done, all: A_ROUND });
  const picture = make("div", { className: "round" }, ...cards);
  picture.setAttribute("role", "img");
  picture.setAttribute("aria-label", label);
  return picture;
}

/** Whether a habit has become rarer in real games.
 * @param {Record<string, any>} habit @param {number} games That its counts are from. */
export function habitTrend({ lately, earlier }, games) {
  const values = { lately, earlier, games: Math.floor(games / 2) };
  if (values.games < FEWEST_GAMES)
    return gettext("After ten games, you will see here whether it is getting rarer.");
  const counts = gettext(
    "Times in your last %(games)s games: %(lately)s. In the %(games)s before them: %(earlier)s.",
    values,
  );
  // Chance alone makes gaps of about the square root of the count.
  if (Math.abs(lately - earlier) < 1.5 * Math.sqrt(lately + earlier + 1))
    return `${gettext("There is no clear change yet.")} ${counts}`;
  const change =
    lately < earlier ? gettext("It has become rarer.") : gettext("It has become more common.");
  return `${change} ${counts}`;
}

/** "Am I getting better?": accuracy lately, and the mistake that is made most. */
/** @import {Row} from "./past-games.js" */
import { find, make, setText } from "../ui/dom.js";
import { formatNumber, gettext } from "../ui/i18n.js";
import { whole } from "./figures.js";

/** The most and the fewest games on each side of a comparison. */
const [MOST, FEWEST] = [10, 3];

/** Each kind's name, and what to do about it. @type {Record<string, [string, string]>} */
const KINDS = {
  blocks_stock_card: [
    gettext("Taking a place that a stock card needs"),
    gettext("Before you fill a place, ask whether the other card that fits it would do more."),
  ],
  wrong_twin: [
    gettext("Moving the wrong one of two cards"),
    gettext("Before you fill a place, ask whether the other card that fits it would do more."),
  ],
  wrong_king: [
    gettext("Filling a column with the wrong king"),
    gettext("Keep an empty column for the king that uncovers cards."),
  ],
  up_too_soon: [
    gettext("Sending a card up too soon"),
    gettext("Keep a card down while a lower one of the other color may need it."),
  ],
  covers_card: [
    gettext("Covering a card that can go up"),
    gettext("Before you cover a card, see whether it is next on its foundation."),
  ],
  regroups_stock: [
    gettext("Regrouping the stock at a bad time"),
    gettext("In Draw 3, taking a card changes which of the later ones come to the top."),
  ],
  passed_over: [
    gettext("Drawing past a card that was needed"),
    gettext("Look at the waste’s top card before you draw: it may not come back."),
  ],
  left_game: [
    gettext("Leaving a good game"),
    gettext("Before you deal again, ask Hint whether a move is left."),
  ],
  weaker_move: [gettext("Other mistakes"), ""],
};

/** @param {Row[]} recent Newest first. @param {{reason: string, count: number}[]} mistakes Most frequent first. */
export function showProgress(recent, mistakes) {
  setText(find('[data-stats="trend"]'), trendOf(recent.flatMap(({ accuracy }) => accuracy ?? [])));
  const known = mistakes.filter(({ reason }) => reason in KINDS);
  const [kind, tip] = known.map(({ reason }) => KINDS[reason]).find(([, advice]) => advice) ?? [];
  find('[data-stats="frequent"]').hidden = !kind;
  setText(find('[data-stats="frequent"] strong'), kind ?? "");
  setText(find('[data-stats="frequent"] span'), tip ?? "");
  const entries = known.map(({ reason, count }) =>
    make("div", {}, make("dt", {}, KINDS[reason][0]), make("dd", {}, formatNumber(count))),
  );
  find('[data-stats="mistakes"]').replaceChildren(...entries);
}

/** @param {number[]} accuracies Newest first. */
function trendOf(accuracies) {
  const size = Math.min(MOST, Math.floor(accuracies.length / 2));
  if (size < FEWEST) return gettext("After six analyzed games, you will see a trend here.");
  /** @param {number} from */
  const mean = (from) =>
    whole(accuracies.slice(from, from + size).reduce((sum, each) => sum + each) / size);
  return gettext(
    "Your accuracy averaged %(lately)s in your latest games, and %(earlier)s in as many before them.",
    { lately: mean(0), earlier: mean(size) },
  );
}

/** A deal's name and link, and how a game on it compares. Nothing here gives a card away. */
/** @import {Ruleset} from "../engine/ruleset.js" */
/** @import {SavedGame} from "../sync/saved-game.js" */
/** @import {Api} from "../sync/http.js" */
import { codeOf } from "../engine/deal-formats.js";
import { queryOf } from "../engine/ruleset.js";
import { ifAnswered } from "../sync/http.js";
import { find, setText } from "../ui/dom.js";
import { formatDay, formatPercent, formatTime, gettext, ngettext, pagePath } from "../ui/i18n.js";
import { modeName } from "../ui/names.js";
import { showCopyable } from "../ui/copyable.js";

/** @typedef {{value: number, count: number}[]} Spread */

/** Fewer tries than this say nothing of a deal. */
const FEW = 5;
/** Shares mean little among fewer wins than this. */
const MANY = 10;
/** The buckets of the public figures. */
const [TIME_STEP_MS, LONGEST_TIME_MS, MAX_MOVES] = [10_000, 1_800_000, 400];

/** @param {Ruleset & {deal: number | null, deck: string, date?: string | null}} game */
export function dealLink({ deal, deck, date, ...game }) {
  const path = `deal/${deal ?? codeOf(deck.split(" "))}/?${queryOf(game)}`;
  return location.origin + pagePath(date ? `?daily=${date}&draw=${game.draw}` : path);
}

/** @param {Ruleset & {deal: number | null, date?: string | null}} game */
export function dealName({ deal, date, ...game }) {
  const mode = modeName(game);
  if (deal === null) return gettext("A custom deck, %(mode)s.", { mode });
  if (date)
    return gettext("The daily deal of %(date)s, %(mode)s: deal %(deal)s.", {
      date: formatDay(date),
      mode,
      deal,
    });
  return gettext("Deal %(deal)s, %(mode)s.", { deal, mode });
}

/** @param {SavedGame} game @param {boolean} isWinnable Whether that is known. */
function resultLine({ status, assisted, cursor: moves, elapsed, race }, isWinnable) {
  const time = formatTime(race?.elapsed_ms ?? elapsed);
  if (status !== "won")
    return isWinnable
      ? gettext("This one beat me. Can you win it?")
      : gettext("I did not win this one.");
  if (assisted) return gettext("I won, with some help.");
  return ngettext(
    "I won in %(time)s with %(count)s move.",
    "I won in %(time)s with %(count)s moves.",
    moves,
    { time },
  );
}

/** @param {SavedGame} game
 * @param {{played: number, won: number, time_ms: Spread, moves: Spread}} tries */
function comparison(game, tries) {
  const isWin = game.status === "won";
  const others = tries.played - Number(game.firstTry);
  const won = tries.won - Number(game.firstTry && isWin);
  const sentences = others < FEW ? [] : [shareOfWins(game, others, won)];
  const rivals = tries.moves.reduce((sum, { count }) => sum + count, 0) - Number(game.firstTry);
  // On a later try, a lone rival may be the player's own first win.
  if (isWin && !game.assisted && rivals > Number(!game.firstTry))
    sentences.push(...standing(game, tries, rivals));
  return sentences.join(" ");
}

/** On a later try, the player's own first one is among them.
 * @param {SavedGame} game @param {number} others @param {number} won */
const shareOfWins = ({ firstTry }, others, won) =>
  firstTry
    ? ngettext(
        "Of %(count)s other first try, %(won)s won.",
        "Of %(count)s other first tries, %(won)s won.",
        others,
        { won },
      )
    : ngettext(
        "Of %(count)s first try at this deal, %(won)s won.",
        "Of %(count)s first tries at this deal, %(won)s won.",
        others,
        { won },
      );

/** How a win stands among the other unassisted ones.
 * @param {SavedGame} game @param {{time_ms: Spread, moves: Spread}} tries @param {number} rivals */
function standing(game, tries, rivals) {
  /** @param {Spread} spread @param {number} own */
  const split = (spread, own) =>
    [-1, 1].map((side) =>
      spread.reduce(
        (sum, { value, count }) => sum + (Math.sign(value - own) === side ? count : 0),
        0,
      ),
    );
  const time = Math.min(game.elapsed - (game.elapsed % TIME_STEP_MS), LONGEST_TIME_MS);
  const [faster, slower] = split(tries.time_ms, time);
  const [shorter, longer] = split(tries.moves, Math.min(game.cursor, MAX_MOVES));
  if (rivals >= MANY && slower && longer) {
    const shares = { time: formatPercent(slower / rivals), moves: formatPercent(longer / rivals) };
    return [
      gettext("Among unassisted wins, you beat %(time)s on time and %(moves)s on moves.", shares),
    ];
  }
  return [
    faster
      ? ngettext("%(count)s win was faster.", "%(count)s wins were faster.", faster)
      : slower === rivals
        ? gettext("Yours is the fastest win.")
        : gettext("You are level with the fastest win."),
    shorter
      ? ngettext("%(count)s win took fewer moves.", "%(count)s wins took fewer moves.", shorter)
      : longer === rivals
        ? gettext("Yours took the fewest moves.")
        : gettext("You tie for the fewest moves."),
  ];
}

/** @param {SavedGame} game An ended one. */
export function showResultLine(game, isWinnable = Boolean(game.date) || game.kind === "winnable") {
  const parts = [
    gettext("Klondike Solitaire."),
    dealName(game),
    resultLine(game, isWinnable),
    dealLink(game),
  ];
  showCopyable("result", game.deal === null ? "" : parts.join(" "), { share: true });
  const line = find("[data-comparison]");
  if (line.dataset.comparison !== game.key) setText(line, "");
  line.dataset.comparison = game.key;
}

/** @param {Api} api @param {SavedGame} game One that the server has. */
export async function showComparison(api, game) {
  const line = find("[data-comparison]");
  const path = `stats/deals/${game.deal}/?${queryOf(game)}`;
  const tries = game.deal && (await ifAnswered(api.call("GET", path)));
  if (tries && line.dataset.comparison === game.key) setText(line, comparison(game, tries));
}

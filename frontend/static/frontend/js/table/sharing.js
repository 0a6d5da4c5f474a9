/** A deal's name and link, and how a game on it compares. Nothing here gives a card away. */
/** @import {SavedGame} from "../sync/saved-game.js" */
/** @import {Api} from "../sync/http.js" */
import { ifAnswered } from "../sync/http.js";
import { find, setText } from "../ui/dom.js";
import { formatDay, formatPercent, formatTime, gettext, ngettext, pagePath } from "../ui/i18n.js";
import { modeName } from "../ui/names.js";
import { showCopyable } from "../ui/copyable.js";

/** @typedef {{value: number, count: number}[]} Spread */

/** @param {SavedGame} game */
export function dealLink({ deal, date, draw }) {
  if (deal === null) return "";
  return (
    location.origin + pagePath(date ? `?daily=${date}&draw=${draw}` : `deal/${deal}/?draw=${draw}`)
  );
}

/** @param {SavedGame} game */
export function dealName({ deal, date, draw }) {
  const mode = modeName(draw);
  if (deal === null) return gettext("A custom deck, %(mode)s.", { mode });
  if (date)
    return gettext("The daily deal of %(date)s, %(mode)s: deal %(deal)s.", {
      date: formatDay(date),
      mode,
      deal,
    });
  return gettext("Deal %(deal)s, %(mode)s.", { deal, mode });
}

/** @param {SavedGame} game */
function resultLine({ status, assisted, cursor: moves, elapsed }) {
  const time = formatTime(elapsed);
  if (status !== "won") return gettext("This one beat me. Can you win it?");
  if (assisted) return gettext("I won with the coach’s help.");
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
  if (others < 1) return gettext("Nobody else has tried this deal yet.");
  const won = tries.won - Number(game.firstTry && isWin);
  // On a later try, the player's own first one is among them.
  const sentences = [
    game.firstTry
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
        ),
  ];
  const rivals = tries.moves.reduce((sum, { count }) => sum + count, 0) - Number(game.firstTry);
  if (isWin && !game.assisted && rivals > 0) {
    /** @param {Spread} spread @param {number} own */
    const beaten = (spread, own) =>
      formatPercent(
        spread.reduce((sum, { value, count }) => sum + (value > own ? count : 0), 0) / rivals,
      );
    const shares = {
      time: beaten(tries.time_ms, game.elapsed),
      moves: beaten(tries.moves, game.cursor),
    };
    sentences.push(
      gettext("Among unassisted wins, you beat %(time)s on time and %(moves)s on moves.", shares),
    );
  }
  return sentences.join(" ");
}

/** @param {SavedGame} game An ended one. */
export function showResultLine(game) {
  const parts = [gettext("Klondike Solitaire."), dealName(game), resultLine(game), dealLink(game)];
  showCopyable("result", game.deal === null ? "" : parts.join(" "));
  find("[data-comparison]").dataset.comparison = game.key;
  setText(find("[data-comparison]"), "");
}

/** @param {Api} api @param {SavedGame} game One that the server has. */
export async function showComparison(api, game) {
  const line = find("[data-comparison]");
  const path = `stats/deals/${game.deal}/?draw=${game.draw}`;
  const tries = game.deal && (await ifAnswered(api.call("GET", path)));
  if (tries && line.dataset.comparison === game.key) setText(line, comparison(game, tries));
}

/** A deal's name and link, and how a game on it compares. Nothing here gives a card away. */
/** @import {Snapshot} from "../engine/types.js" */
/** @import {Api} from "../sync/http.js" */
import { find, setText } from "../ui/dom.js";
import { formatDay, formatPercent, formatTime, gettext, ngettext, pagePath } from "../ui/i18n.js";
import { modeName } from "../ui/names.js";
import { showCopyable } from "../ui/copyable.js";

/** @typedef {{value: number, count: number}[]} Spread */

/** @param {Snapshot} game */
export function dealLink({ deal, date, draw }) {
  if (deal === null) return "";
  return (
    location.origin + pagePath(date ? `?daily=${date}&draw=${draw}` : `deal/${deal}/?draw=${draw}`)
  );
}

/** @param {Snapshot} game */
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

/** @param {Snapshot} game */
function resultLine({ status, assisted, moves, clock }) {
  const time = formatTime(clock.elapsed_ms);
  if (status !== "won") return gettext("This one beat me. Can you win it?");
  if (assisted) return gettext("I won with the coach’s help.");
  return ngettext(
    "I won in %(time)s with %(count)s move.",
    "I won in %(time)s with %(count)s moves.",
    moves,
    { time },
  );
}

/** @param {Snapshot} game
 * @param {{played: number, won: number, time_ms: Spread, moves: Spread}} tries */
function comparison(game, tries) {
  const isWin = game.status === "won";
  const others = tries.played - Number(game.first_try);
  if (others < 1) return gettext("Nobody else has tried this deal yet.");
  const won = tries.won - Number(game.first_try && isWin);
  // On a later try, the player's own first one is among them.
  const sentences = [
    game.first_try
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
  const rivals = tries.moves.reduce((sum, { count }) => sum + count, 0) - Number(game.first_try);
  if (isWin && !game.assisted && rivals > 0) {
    /** @param {Spread} spread @param {number} own */
    const beaten = (spread, own) =>
      formatPercent(
        spread.reduce((sum, { value, count }) => sum + (value > own ? count : 0), 0) / rivals,
      );
    const shares = {
      time: beaten(tries.time_ms, game.clock.elapsed_ms),
      moves: beaten(tries.moves, game.moves),
    };
    sentences.push(
      gettext("Among unassisted wins, you beat %(time)s on time and %(moves)s on moves.", shares),
    );
  }
  return sentences.join(" ");
}

/** @param {Api} api @param {Snapshot} game An ended one. */
export async function showComparison(api, game) {
  const line = find("[data-comparison]");
  line.dataset.comparison = game.id;
  setText(line, "");
  const parts = [gettext("Klondike Solitaire."), dealName(game), resultLine(game), dealLink(game)];
  showCopyable("result", game.deal === null ? "" : parts.join(" "));
  if (game.deal === null) return;
  const tries = await api.retry("GET", `stats/deals/${game.deal}/?draw=${game.draw}`);
  if (line.dataset.comparison === game.id) setText(line, comparison(game, tries));
}

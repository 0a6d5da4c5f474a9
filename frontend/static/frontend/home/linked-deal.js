/** The question that a link to a deal asks. It names the deal, and any win of it. */
/** @import {Wanted} from "../sync/reserve.js" */
/** @import {LiveGame} from "../sync/live-game.js" */
/** @import {Dealing} from "../table/dealing.js" */
import { withUnsent } from "../daily/unsent.js";
import { isSameMode } from "../engine/ruleset.js";
import { today } from "../sync/days.js";
import { ifAnswered } from "../sync/http.js";
import { isAtStake } from "../sync/saved-game.js";
import { dealName } from "../table/sharing.js";
import { dialog, interrupt } from "../ui/dialogs.js";
import { find, setText } from "../ui/dom.js";
import { formatDay, formatTime, gettext, ngettext } from "../ui/i18n.js";
import { LEVEL_NAMES, modeName } from "../ui/names.js";
import { say } from "../ui/notices.js";

/** How long a link waits for the server's word before it goes by what this browser knows. */
const PATIENCE_MS = 1500;

/** @param {LiveGame} live */
export const untilInStep = ({ sender }) =>
  Promise.race([sender.flush(), new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);

/** @param {Wanted} wanted */
function nameOf({ kind, date, level, deal = null, ...ruleset }) {
  const mode = modeName(ruleset);
  if (date) return `${gettext("Daily deal, %(date)s", { date: formatDay(date) })} · ${mode}`;
  if (level) return `${mode} · ${LEVEL_NAMES[level]}`;
  return deal || kind === "custom" ? dealName({ ...ruleset, deal }) : mode;
}

/** The server knows every daily deal's result. Of other deals, this browser's last games will do.
 * @param {LiveGame} live @param {Wanted} wanted
 * @returns {Promise<{moves: number, elapsed_ms: number} | undefined>} */
async function winOf({ api, store }, wanted) {
  const { date, draw, deal } = wanted;
  if (date) {
    const path = `stats/daily/?month=${encodeURIComponent(date.slice(0, 7))}`;
    const known =
      (await ifAnswered(api.call("GET", path, undefined, PATIENCE_MS))) ?? store.saved.daily;
    const results = withUnsent(known?.results ?? [], store.saved);
    return results.find((each) => each.won && each.date === date && each.draw === draw);
  }
  const won = [...store.saved.recent, ...store.saved.games].find(
    (game) => deal && game.deal === deal && game.status === "won" && isSameMode(game, wanted),
  );
  return won && { moves: won.cursor, elapsed_ms: won.elapsed };
}

/** Whether that deal is then on the table. @param {Dealing} dealing @param {Wanted} wanted */
export async function offerLinked(dealing, wanted) {
  const { table } = dealing;
  const win = await winOf(table.live, wanted);
  if (wanted.date && wanted.date > today(table.live.store.saved)) {
    say(gettext("That day has not begun where you are. Its deal comes at your midnight."), {
      lasting: true,
    });
    return false;
  }
  const lines = [gettext("On offer: %(deal)s", { deal: nameOf(wanted) })];
  if (win)
    lines.push(
      ngettext(
        "You have already won it, in %(time)s with %(count)s move.",
        "You have already won it, in %(time)s with %(count)s moves.",
        win.moves,
        { time: formatTime(win.elapsed_ms) },
      ),
    );
  const about = lines.join("\n");
  if (win && wanted.date && !isAtStake(table.game)) {
    setText(find("p", dialog("replay")), about);
    if (!(await interrupt("replay"))) return false;
  }
  return dealing.offer(wanted, { open: interrupt, about });
}

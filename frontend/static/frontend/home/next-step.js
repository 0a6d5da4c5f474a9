/** Where the front page leads from the end of a game: to a daily deal, or to the review. */
/** @import {GameScreen} from "../table/game-screen.js" */
import { withUnsent } from "../daily/unsent.js";
import { inZone, msToMidnight, today } from "../sync/days.js";
import { ifAnswered } from "../sync/http.js";
import { isUnsent } from "../sync/saved-game.js";
import { onPress } from "../ui/buttons.js";
import { find, setText } from "../ui/dom.js";
import { gettext, ngettext, pagePath } from "../ui/i18n.js";
import { playDailyLabel } from "../ui/names.js";
import { canReach } from "../ui/offline.js";

/** @param {GameScreen} gameScreen */
export function offerNextSteps({ table, dealing, live, options }) {
  const { store, api } = live;
  const [daily, again] = [find('[data-action="daily"]'), find('[data-action="again"]')];
  let [askedFor, midnight] = ["", 0];

  function show() {
    const { game } = table;
    const [date, known] = [today(store.saved), store.saved.daily];
    const isDaily = game.date === date;
    const results = withUnsent(known?.results ?? [], store.saved);
    const usual = options.values.draw;
    const draw = [usual, 4 - usual].find(
      (mode) => !results.some((each) => each.won && each.date === date && each.draw === mode),
    );
    daily.hidden = !draw || Boolean(game.challenge);
    setText(daily, playDailyLabel(draw ?? 1));
    daily.onclick = () =>
      dealing.offer({ kind: "daily", date: today(store.saved), draw: draw ?? 1 });
    // Someone who comes back to an earlier day's win has come for today's deal, in their own mode.
    const leads = Boolean(game.date) && !isDaily && draw === usual && !game.challenge;
    daily.classList.toggle("primary", leads);
    again.classList.toggle("primary", !game.challenge && !leads);
    clearTimeout(midnight);
    midnight = setTimeout(() => table.showSync(), msToMidnight(store.saved));
    const days =
      game.date && known?.after === game.id && known.today === date ? known.day_streak : 0;
    setText(
      find('[data-summary="days"]'),
      days ? ngettext("%(count)s day in a row", "%(count)s days in a row", days) : "",
    );
  }

  table.on("sync", async () => {
    const { game } = table;
    if (game.status !== "won") return;
    show();
    if (isUnsent(game) || askedFor === game.id) return;
    askedFor = game.id;
    const answer = await ifAnswered(api.call("GET", `stats/daily/?${inZone(store.saved)}`));
    if (answer) store.update((saved) => (saved.daily = { ...answer, after: game.id }));
  });

  onPress(find('[data-action="stuck-review"]'), async () => {
    const { id, key } = table.game;
    if (!(await canReach(pagePath())))
      return table.sayOffline(gettext("A review needs a connection."));
    if (key === table.game.key && (await dealing.leave()))
      location.assign(pagePath(`games/${id}/`));
  });
}

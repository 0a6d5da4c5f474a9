/** Where the front page leads from the end of a game: to a daily deal, or to the review. */
/** @import {GameScreen} from "../table/game-screen.js" */
import { ifAnswered } from "../sync/http.js";
import { today } from "../sync/reserve.js";
import { isUnsent } from "../sync/saved-game.js";
import { onPress } from "../ui/buttons.js";
import { find, setText } from "../ui/dom.js";
import { gettext, ngettext, pagePath } from "../ui/i18n.js";
import { playDailyLabel } from "../ui/names.js";
import { canReach } from "../ui/offline.js";

/** @param {GameScreen} gameScreen */
export function offerNextSteps({ table, dealing, live }) {
  const { store, api } = live;
  const [daily, again] = [find('[data-action="daily"]'), find('[data-action="again"]')];
  let askedFor = "";

  function show() {
    const { game } = table;
    const [date, known] = [today(store.saved), store.saved.daily];
    const isDaily = game.date === date;
    /** @type {{date: string, draw: number, won: boolean}[]} */
    const results = known?.results ?? [];
    const draw = [game.draw, 4 - game.draw].find(
      (mode) =>
        !(isDaily && mode === game.draw) &&
        !results.some((each) => each.won && each.date === date && each.draw === mode),
    );
    daily.hidden = !draw || Boolean(game.challenge);
    setText(daily, playDailyLabel(draw ?? 1));
    daily.onclick = () => dealing.offer({ kind: "daily", date, draw: draw ?? 1 });
    daily.classList.toggle("primary", isDaily);
    again.classList.toggle("primary", !game.challenge && (!isDaily || !draw));
    const days = isDaily && known?.after === game.id ? known.day_streak : 0;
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
    const answer = await ifAnswered(api.call("GET", "stats/daily/"));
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

/** The page of one ended game: its replay, its analysis, and what the solver sees in it. */
import { queryOf } from "../engine/ruleset.js";
import { ReviewScreen } from "./screen.js";
import { Refused, SOLVER_DEADLINE_MS } from "../sync/http.js";
import { holdARound } from "../sync/practice.js";
import { fromRecord, isOver, played, positionOf } from "../sync/saved-game.js";
import { keepNoticesClear } from "../table/notice-room.js";
import { dealLink, showComparison, showResultLine } from "../table/sharing.js";
import { ask } from "../ui/dialogs.js";
import { find, reloadOnReturn, setAttributes, setText } from "../ui/dom.js";
import { gettext, pagePath } from "../ui/i18n.js";
import { reportFaults, say } from "../ui/notices.js";
import { cookieApi, openStore, untilSent } from "../ui/session.js";

const ASK_AGAIN_MS = 300;

const root = find(".table");
const path = `games/${root.dataset.game}/`;
const api = cookieApi();
/** @param {string} action */
const button = (action) => find(`[data-action="${action}"]`);

/** @param {string} reason @returns {Promise<never>} */
function giveUp(reason) {
  find('[data-cover="loading"] p').textContent = reason;
  find(".console").hidden = true;
  return new Promise(() => {});
}

const store = await openStore();
await untilSent(store, api);
const [record, current] = await Promise.all([
  api.retry("GET", `${path}record/`),
  api.retry("GET", "games/current/"),
]).catch(() => giveUp(gettext("This is not one of the games played in this browser.")));
const game = fromRecord(record);
if (game.id !== root.dataset.game) {
  location.replace(pagePath(`games/${game.id}/`)); // its copy has taken its place
  await new Promise(() => {});
}
if (!isOver(game))
  await giveUp(gettext("This game is still in play. It can be reviewed once it has ended."));

reportFaults();
reloadOnReturn();
keepNoticesClear(root);
const isWon = game.status === "won";
const screen = new ReviewScreen(positionOf({ ...game, cursor: 0 }), played(game));
/** @type {{last_winnable: number | null, line: string[]} | null} */
let solversView = null;

async function analyze() {
  const verdict = find('[data-review="verdict"]');
  setText(verdict, gettext("Looking at your game…"));
  for (let wait = ASK_AGAIN_MS; ; wait = Math.min(1.2 * wait, 10 * ASK_AGAIN_MS)) {
    const answer = await api.retry("GET", `${path}analysis/`).catch((error) => {
      if (!(error instanceof Refused)) throw error;
      setText(verdict, error.message);
    });
    if (answer?.chances) return answer;
    await new Promise((resolve) => setTimeout(resolve, wait));
  }
}

/** Whatever shows cards or a win marks the deal, so the player is asked first.
 * @returns {Promise<boolean>} Whether that may be shown now. */
async function seeEverything() {
  if (isWon || solversView) return true;
  const isInPlayAgain = current.deal === game.deal && game.deal && !isOver(current);
  find('[data-review="in-play"]').hidden = !isInPlayAgain || current.assisted;
  if (!game.assisted && !(await ask("reveal"))) return false;
  say(gettext("The solver is looking at this game…"), { lasting: true });
  try {
    solversView = await api.retry("GET", `${path}review/`, undefined, SOLVER_DEADLINE_MS);
    say("");
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    say(error.message);
  }
  return solversView !== null;
}

button("mistake").onclick = () => screen.goToNextMoment();
button("retry").onclick = () =>
  location.assign(pagePath(`?from=${game.id}&moves=${screen.retryAt}`));
button("reveal").onclick = async () => {
  const showsAll = button("reveal").getAttribute("aria-checked") !== "true";
  if (showsAll && !(await seeEverything())) return;
  setAttributes(button("reveal"), { "aria-checked": String(showsAll) });
  screen.reveal(showsAll);
  scrollTo({ top: 0 });
};
button("win").onclick = async () => {
  if (!(await seeEverything()) || !solversView) return;
  const { last_winnable: from, line } = solversView;
  if (from === null) return say(gettext("The solver has found no win for this deal."));
  screen.playInstead(from, line);
  scrollTo({ top: 0 });
};

root.dataset.status = "review";
showResultLine(game);
void showComparison(api, game);
Object.assign(find('[data-review="again"]'), { href: dealLink(game), hidden: game.deal === null });
Object.assign(find('[data-review="invite"]'), {
  href: pagePath(`challenges/?deal=${game.deal}&${queryOf(game)}`),
  hidden: game.deal === null,
});
const analysis = await analyze();
screen.explain(analysis, isWon);
button("win").hidden = isWon || analysis.deal_verdict === "unwinnable";
showResultLine(game, analysis.deal_verdict === "winnable");
await holdARound(store, api);

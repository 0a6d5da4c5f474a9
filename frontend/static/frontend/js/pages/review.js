/** The page of one ended game: its replay, and what the solver makes of it. */
import { Board } from "../board/board.js";
import { Line } from "../engine/line.js";
import { Replay } from "../review/replay.js";
import { Refused, SOLVER_DEADLINE_MS } from "../sync/http.js";
import { fromRecord, isOver, played, positionOf } from "../sync/saved-game.js";
import { keepNoticesClear } from "../table/notice-room.js";
import { dealLink, showComparison, showResultLine } from "../table/sharing.js";
import { find, setText } from "../ui/dom.js";
import { gettext } from "../ui/i18n.js";
import { reportFaults, say } from "../ui/notices.js";
import { cookieApi, openStore, sendUnsentPlay } from "../ui/session.js";

/**
 * @typedef {object} Review
 * @property {string} verdict
 * @property {string} deal_verdict
 * @property {number | null} last_winnable
 * @property {number | null} losing_move
 * @property {string[]} line
 */

const root = find(".table");
const path = `games/${root.dataset.game}/`;
const api = cookieApi();
/** @param {string} action */
const button = (action) => find(`[data-action="${action}"]`);
/** @param {string} text */
const conclude = (text) => setText(find('[data-review="verdict"]'), text);

/** @param {string} reason @returns {Promise<never>} */
function giveUp(reason) {
  find('[data-cover="loading"] p').textContent = reason;
  find(".console").hidden = true;
  return new Promise(() => {});
}

await sendUnsentPlay(await openStore(), api);
const [record, current] = await Promise.all([
  api.retry("GET", `${path}record/`),
  api.retry("GET", "games/current/"),
]).catch(() => giveUp(gettext("This is not one of the games played in this browser.")));
const game = fromRecord(record);
if (!isOver(game))
  await giveUp(gettext("This game is still in play. It can be reviewed once it has ended."));

reportFaults();
keepNoticesClear(root);
const board = new Board(find(".board"), null);
const moves = played(game);
/** @type {Review | null} */
let review = null;
const replay = new Replay(board, new Line(positionOf({ ...game, cursor: 0 })), markMistake);

function markMistake() {
  const losing = replay.moves === moves ? review?.losing_move : null;
  const mark = find(".mark");
  mark.hidden = !losing;
  mark.style.setProperty("--at", String(((losing ?? 1) - 1) / moves.length));
  const isNext = replay.at + 1 === losing;
  root.classList.toggle("mistake", isNext);
  board.point(isNext ? moves[replay.at] : null);
  say(isNext ? gettext("The marked move comes next. After it, no win is left.") : "", {
    lasting: true,
  });
}

/** @param {Review} found */
function verdictOf({ verdict, deal_verdict: deal, last_winnable: last, losing_move: losing }) {
  if (game.status === "won") return gettext("You won this game.");
  if (deal === "unwinnable") return gettext("This deal could never be won, whatever you played.");
  if (last === null) return gettext("The solver could not tell whether this deal can be won.");
  if (verdict === "winnable") return gettext("This game could still be won when you left it.");
  if (losing)
    return gettext("This deal could be won. Move %(number)s lost it.", { number: losing });
  return gettext(
    "It could still be won after move %(number)s. Beyond that, the solver could not tell.",
    { number: last },
  );
}

/** @param {boolean} solvers Whether to show the solver's win in place of the player's moves. */
function showLine(solvers) {
  const from = review?.last_winnable ?? 0;
  button("own").hidden = !solvers;
  button("win").hidden = solvers || !review?.line.length;
  button("mistake").hidden = solvers || !review?.losing_move;
  if (!solvers || !review) return replay.load(moves, review?.losing_move ? from : replay.at);
  replay.load([...moves.slice(0, from), ...review.line], from);
  replay.play();
}

async function analyze() {
  button("analyze").hidden = true;
  conclude(gettext("The solver is looking at this game…"));
  try {
    review = await api.retry("GET", `${path}review/`, undefined, SOLVER_DEADLINE_MS);
    if (review) conclude(verdictOf(review));
    showResultLine(game, review?.deal_verdict === "winnable");
    showLine(false);
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    conclude(error.message);
    button("analyze").hidden = false;
  }
}

/** The pressed button hides itself, so focus needs somewhere to go. @param {boolean} solvers */
const switchLine = (solvers) => () => {
  showLine(solvers);
  button("play").focus();
};
button("analyze").onclick = () => {
  button("play").focus();
  void analyze();
};
button("mistake").onclick = () => replay.go(review?.last_winnable ?? 0);
button("win").onclick = switchLine(true);
button("own").onclick = switchLine(false);

root.dataset.status = "review";
showResultLine(game);
void showComparison(api, game);
Object.assign(find('[data-review="again"]'), { href: dealLink(game), hidden: game.deal === null });
showLine(false);
const replaying = current.id !== game.id && current.deal === game.deal && !isOver(current);
if (game.status === "won" || game.assisted) await analyze();
else {
  conclude(
    replaying && !current.assisted
      ? gettext("You are playing this deal again. Asking the solver marks that game as assisted.")
      : gettext(
          "The solver can show where this game was lost. If you ask, later games on this deal count as assisted.",
        ),
  );
  button("analyze").hidden = false;
}

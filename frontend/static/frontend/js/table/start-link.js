/** The deal that a link asks for, and the ways between the lesson and the table. */
/** @import {Wanted} from "../sync/reserve.js" */
/** @import {GameScreen} from "./game-screen.js" */
import { find, setText } from "../ui/dom.js";
import { gettext, pagePath } from "../ui/i18n.js";

/** How long a link waits to learn whether another device has moved the game on. */
const PATIENCE_MS = 1500;
const query = new URLSearchParams(location.search);
const fromLesson = query.get("start") === "first";

/** @returns {Wanted | null} */
function readLink() {
  if (fromLesson) return { draw: 1, kind: "winnable" };
  const draw = query.get("draw") === "3" ? 3 : 1;
  // The service worker answers a deal's address with the plain table.
  const deal = find(".table").dataset.deal ?? /\/deal\/(\d+)\/$/.exec(location.pathname)?.[1];
  if (deal) return { draw, kind: "numbered", deal: Number(deal) };
  const date = query.get("daily");
  return date ? { draw, kind: "daily", date } : null;
}

export const wanted = readLink();

/** @param {GameScreen} gameScreen @param {boolean} isNew */
export async function welcome({ table, dealing, live }, isNew) {
  const link = find("[data-lesson-link]");
  link.hidden = !(isNew || fromLesson);
  if (fromLesson) setText(link, gettext("Back to the lesson"));
  table.onChange((game) => game.startedAt && (link.hidden = true));
  if (!wanted) return;

  history.replaceState(null, "", pagePath()); // or a reload would deal again
  if (isNew) return;
  await Promise.race([
    live.sender.flush(),
    new Promise((resolve) => setTimeout(resolve, PATIENCE_MS)),
  ]);
  const { game } = table;
  const { draw, deal, kind, date = null } = wanted;
  const isThatDeal =
    game.draw === draw && (deal ? game.deal === deal : game.kind === kind && game.date === date);
  const carriesOn = isThatDeal && game.status !== "won" && !(fromLesson && game.startedAt);
  if (!carriesOn) await dealing.offer(wanted, ["new"]);
}

/** The deal that a link asks for, and the ways between the lesson and the table. */
/** @import {Dealing, Wanted} from "./dealing.js" */
/** @import {Table} from "./controller.js" */
import { find, setText } from "../ui/dom.js";
import { gettext, pagePath } from "../ui/i18n.js";

const query = new URLSearchParams(location.search);
const fromLesson = query.get("start") === "first";

/** @returns {Wanted | null} */
function readLink() {
  if (fromLesson) return { draw: 1, kind: "winnable" };
  const draw = query.get("draw") === "3" ? 3 : 1;
  const { deal } = find(".table").dataset;
  if (deal) return { draw, deal: Number(deal) };
  const date = query.get("daily");
  return date ? { draw, kind: "daily", date } : null;
}

export const wanted = readLink();

/** @param {Table} table @param {Dealing} dealing @param {boolean} isNew */
export function welcome(table, dealing, isNew) {
  const link = find("[data-lesson-link]");
  link.hidden = !(isNew || fromLesson);
  if (fromLesson) setText(link, gettext("Back to the lesson"));
  table.on("input", ({ command }) => command === "move" && (link.hidden = true));
  table.onChange((game) => game.started && (link.hidden = true));
  if (!wanted) return;

  history.replaceState(null, "", pagePath()); // or a reload would deal again
  const { game } = table;
  const isThatDeal = Object.entries(wanted).every(
    ([name, value]) => Reflect.get(game, name) === value,
  );
  const carriesOn = isThatDeal && game.status !== "won" && !(fromLesson && game.started);
  if (!carriesOn) void dealing.offer(wanted, ["new"]);
}

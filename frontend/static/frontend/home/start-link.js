/** The deal that a link asks for, and the ways between the lesson and the table. */
/** @import {Wanted} from "../sync/reserve.js" */
/** @import {GameScreen} from "../table/game-screen.js" */
import { deckOf } from "../engine/deal-formats.js";
import { isSameMode, rulesetOf } from "../engine/ruleset.js";
import { ifAnswered } from "../sync/http.js";
import { withStorage } from "../sync/store.js";
import { interrupt } from "../ui/dialogs.js";
import { find, setAttributes, setText } from "../ui/dom.js";
import { gettext, pagePath } from "../ui/i18n.js";
import { say } from "../ui/notices.js";

const query = new URLSearchParams(location.search.replaceAll("&amp;", "&"));
const fromLesson = query.get("start") === "first";

/** @returns {Wanted | null} */
function readLink() {
  if (fromLesson) return { draw: 1, kind: "winnable", level: "easy" };
  const draw = parseInt(query.get("draw") ?? "") === 3 ? 3 : 1;
  const passes = parseInt(query.get("passes") ?? "") || null;
  // The service worker answers a deal's address with the plain table.
  const deal = find(".table").dataset.deal ?? /\/deal\/(\w+)\/$/.exec(location.pathname)?.[1];
  const deck = deckOf(deal ?? "")?.join(" ");
  if (deck) return { draw, passes, kind: "custom", deck };
  if (Number(deal)) return { draw, passes, kind: "numbered", deal: Number(deal) };
  const date = find(".table").dataset.dailyDate ?? query.get("daily");
  return date ? { draw, kind: "daily", date } : null;
}

export const wanted = readLink();

/** @param {GameScreen} gameScreen @param {boolean} isNew */
export async function welcome(gameScreen, isNew) {
  showLessonLink(gameScreen, isNew);
  if (wanted) await followLink(gameScreen, wanted, isNew);
  if (query.has("from")) await tryFrom(gameScreen);
  const hasPracticed =
    document.referrer.endsWith(pagePath("learn/")) &&
    withStorage(() => sessionStorage["solitaire-practice"]?.includes(">"));
  if (fromLesson || hasPracticed) gameScreen.live.note({ practice: true });
}

/** @param {GameScreen} gameScreen @param {Wanted} deal @param {boolean} isNew */
async function followLink({ table, dealing, live }, deal, isNew) {
  history.replaceState(null, "", pagePath()); // or a reload would deal again
  const { offerLinked, untilInStep } = await import("./linked-deal.js");
  if (!isNew) await untilInStep(live);
  const { game } = table;
  const isSame =
    deal.deal || deal.deck
      ? game.deal === deal.deal || game.deck === deal.deck
      : deal.date
        ? game.date === deal.date
        : game.kind === deal.kind && game.level === deal.level;
  const carriesOn =
    isSame && isSameMode(game, deal) && game.status !== "won" && !(fromLesson && game.startedAt);
  if (!carriesOn && !(isNew && fromLesson) && !(await offerLinked(dealing, deal))) return;
  // The server has not answered yet. If another device's game takes the table, ask after all.
  const { key, base } = table.game;
  if (base) return;
  table.onChange((next, before) => {
    if (before?.key === key && !before.base && !before.startedAt && next.key !== key && next.base)
      void offerLinked(dealing, deal);
  });
}

/** A review's "Try from here". @param {GameScreen} gameScreen */
async function tryFrom({ dealing, live }) {
  history.replaceState(null, "", pagePath());
  const id = encodeURIComponent(query.get("from") ?? "");
  const record = await ifAnswered(live.api.retry("GET", `games/${id}/record/`));
  if (!record) return say(gettext("This is not one of the games played in this browser."));
  const { moves, status } = record.game;
  const count = Math.min(Number(query.get("moves")) || 0, moves - Number(status === "won"));
  const line = record.line.slice(0, Math.max(count, 0));
  /** @type {number[]} */
  const ours = record.advised.filter((/** @type {number} */ number) => number <= line.length);
  const advised = ours.map((number) => `${number}:${line[number - 1]}`).join(" ");
  const cards = { kind: "custom", deal: null, deck: record.deck };
  const retry = { ...rulesetOf(record.game), ...cards, line, advised };
  if (await dealing.offer(retry, { open: interrupt }))
    say(gettext("This is only practice: it will not count in your results."), { lasting: true });
}

/** A beginner is offered the lesson until their first move. The way back to the practice stays.
 * @param {GameScreen} gameScreen @param {boolean} isNew */
function showLessonLink({ table, live }, isNew) {
  const link = find("[data-lesson-link]");
  const invitation = link.textContent ?? "";
  const show = () => {
    const { notes, startedAt, status, challenge } = table.game;
    const { results, setAside } = live.store.saved;
    const hasNoGames = results ? Object.values(results).every(({ played }) => !played) : isNew;
    const isBeginner = hasNoGames && !setAside.length;
    link.hidden =
      status !== "playing" || !(notes.practice || (isBeginner && !startedAt && !challenge));
    setText(link, notes.practice ? gettext("Return to your practice") : invitation);
    setAttributes(link, { href: pagePath(notes.practice ? "learn/#practice" : "learn/") });
  };
  table.on("sync", show);
  show();
}

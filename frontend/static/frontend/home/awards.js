/** Announces new trophies and medals once, after a game and never during one. */
/** @import {Table} from "../table/controller.js" */
/** @import {Award, Cabinet} from "../ui/awards.js" */
import { ifAnswered } from "../sync/http.js";
import { isUnsent } from "../sync/saved-game.js";
import { newIn, pictureOf } from "../ui/awards.js";
import { find, make } from "../ui/dom.js";
import { gettext, locale, ngettext } from "../ui/i18n.js";
import { announce } from "../ui/notices.js";

/** Some trophies wait for the game's level or its analysis. */
const ASK_AGAIN_MS = [3000, 10000];
const MAX_NAMED = 3;

/** @param {Table} table */
export function announceAwards(table) {
  const { api, sender } = table.live;
  const [afterWin, afterLoss] = ["won", "left"].map((name) => find(`[data-awards="${name}"]`));
  let [askedFor, followsVegas] = ["", false];
  const isBetweenGames = () => table.game.status === "won" || !table.game.startedAt;

  table.onChange((game, before) => {
    if (game.key !== before?.key) {
      afterWin.hidden = afterLoss.hidden = true;
      followsVegas = Boolean(before?.passes && before.startedAt && before.status !== "won");
    }
    afterLoss.hidden ||= Boolean(game.startedAt);
  });

  /** @param {string} key Of the game on the table. @param {HTMLElement} line */
  async function look(key, line) {
    /** @type {Award[]} */
    const shown = [];
    const isDue = () => table.game.key === key && isBetweenGames() && !document.hidden;
    for (const pause of [...ASK_AGAIN_MS, 0]) {
      /** @type {Cabinet | null} */
      const cabinet = isDue() ? await ifAnswered(api.call("GET", "stats/trophies/")) : null;
      if (!cabinet || !isDue()) return;
      const fresh = await notYetTold(newIn(cabinet));
      if (fresh.length && shown.push(...fresh)) show(line, shown);
      if (!cabinet.waiting) return;
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
  }

  /** Another device may be announcing the same ones. @param {Award[]} awards */
  async function notYetTold(awards) {
    const body = { ids: awards.map(({ id }) => id) };
    const told =
      awards.length && (await ifAnswered(api.call("POST", "stats/trophies/seen/", body)));
    if (told === null) void ifAnswered(api.retry("POST", "stats/trophies/seen/", body));
    return awards.filter(({ id }) => !told || told.ids.includes(id));
  }

  table.on("sync", () => {
    const { game } = table;
    const isWon = game.status === "won";
    const stage = `${game.key} ${isWon}`;
    if (stage === askedFor || isUnsent(game) || !sender.inStep || document.hidden) return;
    askedFor = stage;
    if (isWon || followsVegas) void look(game.key, isWon ? afterWin : afterLoss);
  });
}

/** @param {HTMLElement} line @param {Award[]} awards */
function show(line, awards) {
  const names = new Intl.ListFormat(locale, { type: "unit", style: "short" }).format(
    awards.map(({ title }) => title),
  );
  const text =
    awards.length > MAX_NAMED
      ? ngettext("%(count)s new award", "%(count)s new awards", awards.length)
      : gettext("Earned: %(names)s", { names });
  const pictures = awards.slice(0, MAX_NAMED).map((each) => pictureOf(line, each));
  line.replaceChildren(...pictures, make("span", {}, text));
  line.hidden = false;
  announce(text);
}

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
const LOOK_AGAIN_MS = 200;
const MAX_NAMED = 3;

/** @param {number} ms */
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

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
      const fresh = newIn(cabinet).filter(({ id }) => !shown.some((each) => each.id === id));
      if (fresh.length) {
        shown.push(...fresh);
        show(line, shown);
        // The summary comes only after the celebration, which the player may not wait for.
        while (isDue() && !line.offsetParent) await sleep(LOOK_AGAIN_MS);
        if (!isDue()) return;
        announce(line.textContent ?? "");
        const ids = fresh.map(({ id }) => id);
        await ifAnswered(api.retry("POST", "stats/trophies/seen/", { ids }));
      }
      if (!cabinet.waiting) return;
      await sleep(pause);
    }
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
}

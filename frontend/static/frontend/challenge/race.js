/** A challenge on the table: the countdown, the deal, and the strip with the others' progress. */
/** @import {GameScreen} from "../table/game-screen.js" */
/** @import {Challenge} from "./entries.js" */
import { queryOf } from "../engine/ruleset.js";
import { Refused } from "../sync/http.js";
import { isOver } from "../sync/saved-game.js";
import { find, make, setAttributes, setText } from "../ui/dom.js";
import { formatNumber, formatTime, gettext, pagePath } from "../ui/i18n.js";
import { announce, say } from "../ui/notices.js";
import { barOf, challengePath, nameOf, ownEntry, resultOf } from "./entries.js";
import { Feed } from "./feed.js";

const MAX_RIVALS = 3;
const TICK_MS = 100;

/** @param {GameScreen} gameScreen */
export function followRaces(gameScreen) {
  const { table, live } = gameScreen;
  /** @type {Feed | null} */
  let feed = null;
  gameScreen.onPush = (message) => feed?.hear(message);
  table.onChange((game) => {
    const id = game.challenge ?? null;
    const [standings, invitation] = [find("[data-race=standings]"), find("[data-race=invite]")];
    standings.hidden = find(".race").hidden = !id;
    invitation.hidden = Boolean(id) || game.deal === null;
    setAttributes(invitation, { href: pagePath(`challenges/?deal=${game.deal}&${queryOf(game)}`) });
    if (id === (feed?.id ?? null)) return;
    feed?.stop();
    feed = id ? new Feed(live.api, id, showStrip) : null;
    for (const link of [standings, find(".race")])
      setAttributes(link, { href: id && challengePath(id) });
    find(".race ol").replaceChildren();
    void feed?.ask();
  });
}

/** @param {Challenge} challenge @param {Challenge | null} before */
function showStrip(challenge, before) {
  const { entries, rematch } = challenge;
  const own = ownEntry(challenge);
  const rivals = entries.filter(({ you }) => !you);
  const chips = rivals.slice(0, MAX_RIVALS).map((entry) => {
    const figure =
      entry.status === "won" ? formatTime(entry.elapsed_ms) : formatNumber(entry.cards_up);
    const parts = [make("bdi", {}, entry.name), make("b", {}, figure), barOf(entry)];
    return make("li", { className: entry.status, title: resultOf(entry) }, ...parts);
  });
  find(".race ol").replaceChildren(...chips);
  const place = own && gettext("%(rank)s of %(count)s", { rank: own.rank, count: entries.length });
  setText(find(".race strong"), rematch ? gettext("Rematch") : (place ?? ""));

  // Only the first win is news: in a class, the rest would never stop.
  const [leader, wasLeader] = [entries[0], before?.entries[0]];
  if (before && leader.status === "won" && !leader.you && wasLeader?.status !== "won") {
    const values = { name: nameOf(leader), time: formatTime(leader.elapsed_ms) };
    announce(gettext("%(name)s has won in %(time)s.", values));
  }
  if (before && rematch && !before.rematch) announce(gettext("A rematch is ready."));
}

/** Follow a link from a challenge's page: wait for the start, and take the deal.
 * @param {GameScreen} gameScreen @param {string} id */
export async function enter({ table, live, dealing }, id) {
  const path = `challenges/${encodeURIComponent(id)}/`;
  await live.sender.flush();
  try {
    if (table.game.challenge === id && !isOver(table.game)) return;
    const feed = new Feed(live.api, id, () => {});
    feed.take(await live.api.retry("GET", path));
    feed.stop();
    if (!(await dealing.mayLeave())) return;
    await countDown(feed);
    await live.sender.flush();
    const game = await live.api.retry("POST", `${path}play/`);
    if (isOver(game)) location.replace(challengePath(id));
    else live.sender.hear(game);
    await live.sender.flush();
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    say(error.message, { lasting: true });
  } finally {
    showCountdown(false);
    history.replaceState(null, "", pagePath()); // only now, so that a reload goes on waiting
  }
}

/** It covers the game that is about to be replaced, and all that speaks of it. @param {boolean} shows */
function showCountdown(shows) {
  find('[data-cover="countdown"]').hidden = !shows;
  find(".table").classList.toggle("counting-down", shows);
}

/** @param {Feed} feed */
async function countDown(feed) {
  for (let left; (left = feed.msToStart ?? 0) > 0;) {
    showCountdown(true);
    setText(find('[role="timer"]'), formatNumber(Math.ceil(left / 1000)));
    await new Promise((resolve) => setTimeout(resolve, Math.min(left, TICK_MS)));
  }
}

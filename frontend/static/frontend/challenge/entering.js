/** Coming to a race on the table: the call, the countdown and the deal. */
/** @import {GameScreen} from "../table/game-screen.js" */
import { Refused } from "../sync/http.js";
import { isAtStake, isOver } from "../sync/saved-game.js";
import { find, findAll, setText } from "../ui/dom.js";
import { formatNumber, pagePath } from "../ui/i18n.js";
import { say } from "../ui/notices.js";
import { CALL_MS, call } from "./call.js";
import { challengePath, ownEntry } from "./entries.js";
import { Feed } from "./feed.js";
import { askForNews, noteNews } from "./news.js";

const TICK_MS = 100;

const pause = (ms = TICK_MS) => new Promise((resolve) => setTimeout(resolve, ms));

/** @param {GameScreen["live"]} live @returns {(count: number) => unknown} */
const keepNews = (live) => (news) => live.store.update((saved) => (saved.news = news));

/** Also follows a link to a race. Gives what hears the socket. @param {GameScreen} gameScreen */
export function answerCalls(gameScreen) {
  const { table, live } = gameScreen;
  call.gameAtStake = () => (isAtStake(table.game) ? table.game.id : "");
  call.join = (id, ends) => {
    history.replaceState(null, "", `?challenge=${id}&ends=${ends}`);
    scrollTo({ top: 0 });
    void enter(gameScreen, id, ends);
  };
  const query = new URLSearchParams(location.search);
  const linked = query.get("challenge");
  if (linked !== null) void enter(gameScreen, linked, query.get("ends"));
  find('[data-cover="countdown"] a').onclick = (event) => {
    event.preventDefault();
    location.replace(pagePath()); // so that Back does not lead into the race
  };
  return (/** @type {any} */ message) => {
    call.hear(message);
    noteNews(message, keepNews(live));
  };
}

/** Wait for the start, and take the deal.
 * @param {GameScreen} gameScreen @param {string} id
 * @param {string | null} ends The id of the game that the player has agreed to end for it. */
async function enter({ table, live }, id, ends) {
  const path = `challenges/${encodeURIComponent(id)}/`;
  call.hide();
  call.passedOver = id; // also afterward, since a socket that comes back repeats the call
  table.awaitDeal(true);
  try {
    if (table.game.challenge === id && !isOver(table.game)) return;
    const feed = new Feed(live.api, id, () => {});
    const challenge = await live.api.retry("GET", path);
    feed.take(challenge);
    feed.stop();
    await live.sender.flush();
    const wouldEndOne = isAtStake(table.game) && ownEntry(challenge)?.status === "waiting";
    if (wouldEndOne && ends !== table.game.id) return call.show(challenge, true);
    const isShared = challenge.start === "together" && (feed.msToStart ?? 0) > -CALL_MS;
    find(`[data-clock="${isShared ? "shared" : "own"}"]`).hidden = false;
    await countDown(feed);
    while (document.hidden) await pause(); // or the clock would run for someone who is not there
    const game = await live.api.retry("POST", `${path}play/`);
    if (isOver(game)) return location.replace(challengePath(id));
    // A win that another device's game had left on the table has been seen by now.
    live.store.update(({ games }) => games.slice(-1).forEach((each) => (each.aside = false)));
    live.sender.hear(game);
    await live.sender.flush();
    while (table.game.id !== game.id && !live.sender.inStep && !live.store.saved.conflict)
      await pause();
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    say(error.message, { lasting: true });
  } finally {
    table.awaitDeal(false);
    for (const line of findAll("[data-clock]")) line.hidden = true;
    if (live.store.saved.news) void askForNews(keepNews(live));
    history.replaceState(null, "", pagePath()); // only now, so that a reload goes on waiting
  }
}

/** @param {Feed} feed */
async function countDown(feed) {
  for (;;) {
    const left = Math.max(feed.msToStart ?? 0, 0);
    find('[data-countdown="counting"]').hidden = !left;
    find('[data-countdown="dealing"]').hidden = Boolean(left);
    setText(find('.cover [role="timer"]'), left ? formatNumber(Math.ceil(left / 1000)) : "");
    if (!left) return;
    await pause(Math.min(left, TICK_MS));
  }
}

/** The page of one challenge: its invitation, lobby and standings. */
/** @import {Challenge, Entry} from "./entries.js" */
import { challengePath, hasEnded, isClosed, nameOf, ownEntry, rulesOf } from "./entries.js";
import { Feed } from "./feed.js";
import { attempt, connectNameForm } from "./name-form.js";
import { showStandings } from "./standings.js";
import { SOLVER_DEADLINE_MS, ifAnswered, unless } from "../sync/http.js";
import { listen } from "../sync/socket.js";
import { showCopyable } from "../ui/copyable.js";
import { ask } from "../ui/dialogs.js";
import { find, reloadOnReturn, setText } from "../ui/dom.js";
import { formatMoment, formatTime, gettext, pagePath } from "../ui/i18n.js";
import { showNews } from "../ui/menu.js";
import { reportFaults } from "../ui/notices.js";
import { cookieApi, openStore, untilSent } from "../ui/session.js";

reportFaults();
reloadOnReturn();
const { id = "", link = "" } = find(".challenge").dataset;
const [api, store, path] = [cookieApi(), await openStore(), `challenges/${id}/`];
const feed = new Feed(api, id, show);
const tablePath = pagePath(`?challenge=${id}`);
/** @param {string} action */
const button = (action) => find(`[data-action="${action}"]`);
const playsToo = /** @type {HTMLInputElement} */ (find('[name="plays"]'));
let isListening = false;
let endedCount = -1;

/** No later standings may start another page loading. @param {string} address */
function goTo(address) {
  feed.stop();
  location.assign(address);
}

/** @param {Challenge} challenge */
function stateOf(challenge) {
  const [own, [leader]] = [ownEntry(challenge), challenge.entries];
  if (isClosed(challenge)) return gettext("This challenge has closed.");
  if (!challenge.starts_at)
    return own?.host
      ? gettext("Start when everyone is here. The deal then comes to every screen at once.")
      : gettext("The host will start the game. The deal then comes to every screen at once.");
  if (leader.status === "won" && !hasEnded(own)) {
    const values = { name: nameOf(leader), time: formatTime(leader.elapsed_ms) };
    return gettext("The time to beat is %(time)s, by %(name)s.", values);
  }
  return gettext("It is open until %(date)s.", { date: formatMoment(challenge.closes_at) });
}

/** @param {Challenge} challenge @param {Challenge | null} before */
function show(challenge, before) {
  const own = ownEntry(challenge);
  const [isOpen, hasStarted] = [!isClosed(challenge), Boolean(challenge.starts_at)];
  const isLobby = isOpen && (!hasStarted || challenge.entries.length < 2);
  setText(find("[data-rules]"), rulesOf(challenge));
  setText(find("[data-state]"), stateOf(challenge));
  find("[data-name-form]").hidden = Boolean(own) || !isOpen;
  find("[data-hosting]").hidden = !own?.host || hasStarted || !isOpen;
  find("[data-watching]").hidden = own?.status !== "gave_up";
  find(".invitation").hidden = !own || !isOpen;
  if (!before || !ownEntry(before) || hasStarted !== Boolean(before.starts_at))
    /** @type {HTMLDetailsElement} */ (find(".invitation")).open = Boolean(own?.host) && isLobby;
  button("play").hidden = !own || hasEnded(own) || !hasStarted || !isOpen;
  setText(
    button("play"),
    own?.status === "playing" ? gettext("Back to your game") : gettext("Play"),
  );
  const hasResults = challenge.entries.filter(hasEnded).length > (own?.host ? 0 : 1);
  button("rematch").hidden =
    !own || !(challenge.rematch || (hasResults && own.status !== "playing"));
  setText(button("rematch"), challenge.rematch ? gettext("Go to the rematch") : gettext("Rematch"));
  // One main button: the first of these that shows.
  const isNext = (/** @type {HTMLElement} */ each) => !each.closest("[hidden]");
  const next = [button("start"), button("play"), button("rematch")];
  for (const each of next) each.classList.toggle("primary", each === next.find(isNext));
  showStandings(challenge, remove);
  if (own) takePart(challenge, before, own);
}

/** @param {Challenge} challenge @param {Challenge | null} before @param {Entry} own */
function takePart(challenge, before, own) {
  if (!isListening)
    listen(location.origin, undefined, {
      heard: (message) => feed.hear(message),
      dropped: () => {
        feed.isPushed = false;
        void feed.ask();
      },
      back: () => feed.ask(),
    });
  isListening = true;
  const isStarting =
    (feed.msToStart ?? 0) > 0 || (challenge.starts_at && before?.starts_at === null);
  if (isStarting && own.status === "waiting" && playsToo.checked) goTo(tablePath);
  if (before && challenge.rematch && !before.rematch) goTo(challengePath(challenge.rematch));
  if (endedCount === (endedCount = challenge.entries.filter(hasEnded).length)) return;
  void ifAnswered(api.call("POST", `${path}seen/`)).then(async () => {
    const { news } = (store.saved.news && (await ifAnswered(api.call("POST", "session/")))) || {
      news: 0,
    };
    store.update((saved) => (saved.news = news));
    showNews(news);
  });
}

/** @param {Entry} entry */
async function remove(entry) {
  const question = entry.you
    ? gettext("Leave this challenge?")
    : gettext("Remove %(name)s from this challenge?", { name: nameOf(entry) });
  setText(find("#remove-title"), question);
  if (!(await ask("remove"))) return;
  await attempt(async () => {
    await unless(404, api.call("DELETE", `${path}entries/${entry.id}/`));
    if (entry.you) goTo(pagePath("challenges/"));
    else await feed.ask();
  });
}

connectNameForm(store, api, async ({ name }) =>
  feed.take(await api.call("POST", `${path}join/`, { name })),
);
button("play").setAttribute("href", tablePath);
button("start").onclick = () =>
  attempt(async () => feed.take(await api.call("POST", `${path}start/`)), button("start"));
button("rematch").onclick = () =>
  attempt(async () => {
    const again = await api.call("POST", `${path}rematch/`, {}, SOLVER_DEADLINE_MS);
    goTo(challengePath(again.id));
  }, button("rematch"));
showCopyable("link", link, { share: true });

await untilSent(store, api);
await attempt(async () => feed.take(await api.retry("GET", path)));
find("main").dataset.status = "ready";

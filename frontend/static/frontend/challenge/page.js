/** The page of one challenge: its invitation, lobby and standings. */
/** @import {Challenge, Entry} from "./entries.js" */
import { CALL_MS, call } from "./call.js";
import { challengePath, hasEnded, isClosed, nameOf, ownEntry, rulesOf } from "./entries.js";
import { Feed } from "./feed.js";
import { attempt, connectNameForm } from "./name-form.js";
import { listenForCalls } from "./pushes.js";
import { showStandings } from "./standings.js";
import { SOLVER_DEADLINE_MS, ifAnswered, unless } from "../sync/http.js";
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
    return own?.can_start
      ? gettext("Start when everyone is here. They are then all called to the race.")
      : gettext("When the race starts, you will be called on any page of this site.");
  if (leader.status === "won" && !hasEnded(own)) {
    const values = { name: nameOf(leader), time: formatTime(leader.elapsed_ms) };
    return gettext("The time to beat is %(time)s, by %(name)s.", values);
  }
  return gettext("It is open until %(date)s.", { date: formatMoment(challenge.closes_at) });
}

/** What will count, for someone who has yet to play. @param {Challenge} challenge */
function clockOf({ start, starts_at: startsAt }) {
  if (start === "together" && (!startsAt || Number(feed.msToStart) > 0))
    return gettext("The fastest win comes first. The clock runs from the start, and never stops.");
  return start === "together" && (feed.msToStart ?? 0) > -CALL_MS
    ? gettext("The race has started, and its clock is running.")
    : gettext("The fastest win comes first. Your clock runs from your deal, and never stops.");
}

/** @param {Challenge} challenge @param {Challenge | null} before */
function show(challenge, before) {
  const own = ownEntry(challenge);
  const [isOpen, hasStarted] = [!isClosed(challenge), Boolean(challenge.starts_at)];
  const isLobby = isOpen && (!hasStarted || challenge.entries.length < 2);
  const host = challenge.entries.find((each) => each.host);
  if (host)
    setText(
      find("h1"),
      gettext("%(name)s’s challenge", { name: nameOf({ ...host, namesake: null }) }),
    );
  const isToPlay = isOpen && (own?.status ?? "waiting") === "waiting";
  setText(find("[data-terms]"), isToPlay ? clockOf(challenge) : "");
  if (before && ownEntry(before) && !own)
    setText(find(".problem"), gettext("You are no longer in this challenge."));
  setText(find("[data-rules]"), rulesOf(challenge));
  setText(find("[data-state]"), stateOf(challenge));
  find("[data-name-form]").hidden = Boolean(own) || !isOpen;
  find("[data-hosting]").hidden = !own?.can_start || hasStarted || !isOpen;
  find("[data-watching]").hidden = own?.status !== "gave_up";
  find(".invitation").hidden = !own || !isOpen;
  if (!before || !ownEntry(before) || hasStarted !== Boolean(before.starts_at))
    /** @type {HTMLDetailsElement} */ (find(".invitation")).open = Boolean(own?.host) && isLobby;
  button("play").hidden = !own || hasEnded(own) || !hasStarted || !isOpen;
  setText(
    button("play"),
    own?.status === "playing" ? gettext("Back to your game") : gettext("Play"),
  );
  const isAlone = challenge.entries.length < 2;
  const hasResults = !isAlone && challenge.entries.filter(hasEnded).length > (own?.host ? 0 : 1);
  button("rematch").hidden =
    !own || !(challenge.rematch || (hasResults && own.status !== "playing"));
  setText(button("rematch"), challenge.rematch ? gettext("Go to the rematch") : gettext("Rematch"));
  // One main button: the first of these that shows.
  const isNext = (/** @type {HTMLElement} */ each) => !each.closest("[hidden]");
  const [share, ...others] = [
    find(".invitation button"),
    ...["start", "play", "rematch"].map(button),
  ];
  const main = (isAlone ? [share, ...others] : others).find(isNext);
  for (const each of [share, ...others]) each.classList.toggle("primary", each === main);
  showStandings(challenge, remove);
  if (own) takePart(challenge, before, own);
}

/** @param {Challenge} challenge @param {Challenge | null} before @param {Entry} own */
function takePart(challenge, before, own) {
  if (!isListening)
    listenForCalls({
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

playsToo.onchange = () => (call.passedOver = playsToo.checked ? "" : id);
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

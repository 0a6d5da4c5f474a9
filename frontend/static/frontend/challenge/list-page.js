/** The page that makes a challenge, and lists the player's own. */
/** @import {Challenge} from "./entries.js" */
import { challengePath, nameOf, ownEntry, resultOf, rulesOf } from "./entries.js";
import { attempt, connectNameForm } from "./name-form.js";
import { queryOf } from "../engine/ruleset.js";
import { SOLVER_DEADLINE_MS } from "../sync/http.js";
import { find, findAll, make, reloadOnReturn, setText } from "../ui/dom.js";
import { formatMoment, formatTime, gettext, locale, ngettext } from "../ui/i18n.js";
import { showNews } from "../ui/menu.js";
import { modeName } from "../ui/names.js";
import { reportFaults } from "../ui/notices.js";
import { cookieApi, openStore, orNobody, sendUnsentPlay, untilSent } from "../ui/session.js";

const MAX_NAMES = 3;

reportFaults();
reloadOnReturn();
const [api, store, query] = [cookieApi(), await openStore(), new URLSearchParams(location.search)];
const deal = query.get("deal");
const given = {
  draw: query.get("draw") === "3" ? 3 : 1,
  passes: Number(query.get("passes")) || null,
};
if (deal) {
  find("[data-name-form]").hidden = true; // until the page has said what the entry will be
  for (const choice of findAll("[data-choice]")) choice.remove();
  setText(
    find("[data-deal]"),
    gettext("Your friends will get the same cards, in %(mode)s.", { mode: modeName(given) }),
  );
} else
  /** @type {HTMLSelectElement} */ (find('[name="draw"]')).value = String(
    store.saved.options.draw ?? 1,
  );

connectNameForm(store, api, async ({ name, start = "anytime", draw, passes, level }) => {
  await sendUnsentPlay(store, api);
  const rules = deal ? { deal, ...given } : { draw, passes: passes || null, level: level || null };
  const { id } = await api.call(
    "POST",
    "challenges/",
    { name, start, ...rules },
    SOLVER_DEADLINE_MS,
  );
  location.assign(challengePath(id));
});

/** Before the challenge is made, says whether the player's game is its time to beat. */
async function showEntry() {
  await untilSent(store, api);
  const path = `challenges/preview/?deal=${encodeURIComponent(deal ?? "")}&${queryOf(given)}`;
  const time = (await orNobody(api.retry("GET", path)))?.elapsed_ms ?? null;
  setText(
    find("[data-entry]"),
    time === null
      ? gettext(
          "Your game on this deal does not count in the challenge. That takes a win on this site at the first try, with no hint or coach. You can play the deal with your friends.",
        )
      : gettext("Your win in %(time)s will be the time to beat.", { time: formatTime(time) }),
  );
  find("[data-name-form]").hidden = false;
}

/** @param {Challenge & {news: number, invited: boolean}} challenge */
function rowOf(challenge) {
  const [own, others] = [ownEntry(challenge), challenge.entries.filter(({ you }) => !you)];
  const names = others.slice(0, MAX_NAMES).map(nameOf);
  const more = others.length > MAX_NAMES ? ["…"] : [];
  const who = new Intl.ListFormat(locale, { type: "unit", style: "short" }).format([
    ...names,
    ...more,
  ]);
  const invitation = challenge.starts_at ? gettext("Your deal is waiting.") : gettext("Rematch");
  const news = challenge.invited
    ? invitation
    : ngettext("%(count)s new result", "%(count)s new results", challenge.news);
  const facts = [formatMoment(challenge.created_at), rulesOf(challenge), own && resultOf(own)];
  const parts = [
    make("strong", {}, who || gettext("Nobody has joined yet")),
    make("mark", { hidden: !challenge.news }, news),
    make("span", {}, facts.filter(Boolean).join(" · ")),
  ];
  return make("li", {}, make("a", { href: challengePath(challenge.id) }, ...parts));
}

/** @param {string} search */
async function list(search) {
  const { results = [], next = null } =
    (await orNobody(api.retry("GET", `challenges/${search}`))) ?? {};
  find(".own-challenges").append(...results.map(rowOf));
  find("[data-own]").hidden &&= !results.length;
  Object.assign(find('[data-action="more"]'), {
    hidden: !next,
    onclick: () => list(new URL(next).search),
  });
  return /** @type {{news: number}[]} */ (results).reduce((sum, { news }) => sum + news, 0);
}

if (deal) await attempt(showEntry);
const news = await list("");
store.update((saved) => (saved.news = news));
showNews(news);
find("main").dataset.status = "ready";

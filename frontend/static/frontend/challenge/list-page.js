/** The page that makes a challenge, and lists the player's own. */
/** @import {Challenge} from "./entries.js" */
import { challengePath, nameOf, ownEntry, resultOf, rulesOf } from "./entries.js";
import { connectNameForm } from "./name-form.js";
import { queryOf } from "../engine/ruleset.js";
import { SOLVER_DEADLINE_MS, ifAnswered } from "../sync/http.js";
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
  const { elapsed_ms: time = null } = (await ifAnswered(api.retry("GET", path))) ?? {};
  setText(
    find("[data-entry]"),
    time === null
      ? gettext(
          "Only a win at the first try, with no hint or coach, can be your entry, and you have none on this deal. You can play it with your friends.",
        )
      : gettext("Your win in %(time)s will be the time to beat.", { time: formatTime(time) }),
  );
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
  const news = challenge.invited
    ? gettext("Rematch")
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

if (deal) await showEntry();
const news = await list("");
store.update((saved) => (saved.news = news));
showNews(news);
find("main").dataset.status = "ready";

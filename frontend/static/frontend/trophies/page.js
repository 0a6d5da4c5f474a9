/** The cabinet: trophies that are earned, each month's medal, and the rest with the nearest first. */
/** @import {Cabinet, Medal, Trophy} from "../ui/awards.js" */
import { ifAnswered } from "../sync/http.js";
import { newIn, pictureOf } from "../ui/awards.js";
import { find, make, reloadOnReturn, setText } from "../ui/dom.js";
import { formatMonth, gettext, locale } from "../ui/i18n.js";
import { reportFaults } from "../ui/notices.js";
import { cookieApi, openStore, orNobody, untilSent } from "../ui/session.js";

const cabinet = find(".cabinet");

/** @param {Trophy | Medal} award @param {Node[]} lines */
function itemOf(award, ...lines) {
  const mark = award.new ? [make("mark", {}, gettext("New"))] : [];
  return make("li", {}, pictureOf(cabinet, award), make("h3", {}, award.title), ...lines, ...mark);
}

/** @param {Trophy} trophy */
function standingOf({ earned_at: at, progress, goal }) {
  if (at) {
    const day = new Date(at).toLocaleDateString(locale, { dateStyle: "medium" });
    return [make("time", { dateTime: at }, day)];
  }
  const text = gettext("%(progress)s of %(goal)s", { progress, goal });
  return goal > 1
    ? [make("label", {}, make("progress", { max: goal, value: progress }), text)]
    : [];
}

/** @param {string} name @param {Trophy[]} trophies */
function shelve(name, trophies) {
  const shelf = find(`[data-shelf="${name}"]`);
  shelf.append(
    ...trophies.map((each) => itemOf(each, make("p", {}, each.description), ...standingOf(each))),
  );
  shelf.closest("section")?.toggleAttribute("hidden", !trophies.length);
}

/** @param {Cabinet} found */
function show({ results, medals }) {
  const earned = results.filter((each) => each.earned_at);
  const rest = results.filter((each) => !each.earned_at);
  rest.sort((one, other) => other.progress / other.goal - one.progress / one.goal);
  const counts = { earned: earned.length, all: results.length };
  setText(find("[data-count]"), gettext("Earned: %(earned)s of %(all)s", counts));
  shelve("earned", earned);
  shelve("next", rest);
  find('[data-shelf="medals"]').append(
    ...medals.toReversed().map((each) => itemOf(each, make("p", {}, formatMonth(each.month)))),
  );
  cabinet.hidden = false;
}

reportFaults();
reloadOnReturn();
const [api, store] = [cookieApi(), await openStore()];
await untilSent(store, api);
const found = await orNobody(api.retry("GET", "stats/trophies/"));
find('[data-when="empty"]').hidden = Boolean(found);
if (found) show(found);
const ids = found ? newIn(found).map(({ id }) => id) : [];
if (ids.length) await ifAnswered(api.call("POST", "stats/trophies/seen/", { ids }));
find("main").dataset.status = "ready";

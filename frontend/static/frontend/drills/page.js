/** The drills: the course, and one drill at an address such as #which-king/3 or #today/1. */
/** @import {Drill} from "./tries.js" */
import { idsIn } from "../lesson/progress.js";
import {
  fetchMistakes,
  fetchSolved,
  fetchUpcoming,
  isJustMissed,
  noteResult,
} from "../sync/practice.js";
import { find, findAll, setAttributes, setText } from "../ui/dom.js";
import { gettext } from "../ui/i18n.js";
import { reportFaults } from "../ui/notices.js";
import { workOffline } from "../ui/offline.js";
import { cookieApi, openStore, sendUnsentPlay, senderFor } from "../ui/session.js";
import { showCourse } from "./course.js";
import { DrillTable } from "./drill-table.js";
import { Shelf } from "./shelf.js";

reportFaults();
const [api, store] = [cookieApi(), await openStore()];
const [sender, shelf] = [senderFor(store, api), new Shelf(store, api)];
const [course, next] = [find('[data-view="course"]'), find('[data-action="next"]')];
const table = new DrillTable(
  (drill, isRight) => {
    const isFirstTry = isRight && !isJustMissed(store.saved, drill.id);
    store.update((saved) => noteResult(saved, drill.id, isFirstTry));
    void sender.flush();
    return isFirstTry;
  },
  () => ({ ...store.saved.options, ...store.saved.unsentOptions }).letter_keys !== false,
);
/** The player's own round that is on the table. @type {{name: string, drills: Drill[]} | null} */
let own = null;
let turn = 0;

async function catchUp() {
  await sendUnsentPlay(store, api);
  await fetchSolved(store, api);
  if (store.saved.drills.open) await fetchMistakes(store, api);
  await fetchUpcoming(store, api);
}

/** A round of the player's own stays as it began. Its entries in the browser's history each hold it,
 * so that Back, Forward and a reload bring the same drill.
 * @param {string} name @param {string} place @returns {Promise<Drill[]>} */
async function drillsOf(name, place) {
  if (name !== "today" && name !== "mistakes") return shelf.theme(name, Number(place));
  const { device } = store.saved;
  const kept = history.state?.device === device || !history.state?.device ? history.state : null;
  const going = Number(place) && [kept, own].find((each) => each?.name === name);
  return going ? going.drills : name === "today" ? shelf.round(place === "more") : shelf.mistakes();
}

async function follow() {
  const [[name, place], asked] = [location.hash.slice(1).split("/"), ++turn];
  const section = findAll(".theme").find(({ id }) => id === name);
  setAttributes(course, { "aria-busy": "true" });
  const drills = section && place ? await drillsOf(name, place) : [];
  if (asked !== turn) return;
  setAttributes(course, { "aria-busy": null });
  const results = store.saved.practice.round?.results ?? {};
  const number = Number(place) || drills.findIndex(({ id }) => !(id in results)) + 1;
  const [drill, wasDrilling] = [drills[number - 1], course.hidden];
  const all = section ? Math.max(idsIn(section).length, drills.length) : 0;
  course.hidden = Boolean(drill);
  table.root.hidden = !drill;
  own = drill && section && !idsIn(section).length ? { name, drills } : null;
  // Only once for an entry: writing it again could cut across a quick Back or Forward.
  if (own && (drills !== history.state?.drills || !Number(place)))
    history.replaceState({ ...own, device: store.saved.device }, "", `#${name}/${number}`);
  if (section && drill) return showDrill(section, drill, number, all);
  const needsNetwork = find("[data-needs-network]");
  needsNetwork.hidden = !(number > drills.length && number <= all);
  section?.append(needsNetwork);
  section?.scrollIntoView();
  if (!wasDrilling) return;
  section?.querySelector("h2")?.focus({ preventScroll: true });
  void catchUp();
}

/** @param {HTMLElement} section @param {Drill} drill @param {number} number @param {number} all */
function showDrill(section, drill, number, all) {
  setText(find('[data-drill="title"]'), find("[data-title]", section).textContent ?? "");
  setText(find('[data-drill="count"]'), gettext("%(number)s of %(all)s", { number, all }));
  setAttributes(find('[data-action="leave"]'), { href: `#${section.id}` });
  setAttributes(next, { href: number < all ? `#${section.id}/${number + 1}` : `#${section.id}` });
  setText(next, number < all ? gettext("Next drill") : gettext("Done"));
  table.load(drill);
  scrollTo({ top: 0 });
  find('[data-drill="title"]').focus({ preventScroll: true });
}

store.onChange(() => showCourse(store.saved));
addEventListener("hashchange", follow);
showCourse(store.saved);
workOffline();
await follow();
await catchUp();
find("main").dataset.status = "ready";

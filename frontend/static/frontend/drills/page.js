/** The drills: the course, and one drill at an address such as #which-king/3. */
/** @import {Drill} from "./tries.js" */
import { DrillTable } from "./drill-table.js";
import { idsIn, showProgress } from "../lesson/progress.js";
import { fetchMistakes, fetchSolved, isSolved, solve } from "../sync/drills.js";
import { find, findAll, setAttributes, setText } from "../ui/dom.js";
import { gettext } from "../ui/i18n.js";
import { reportFaults } from "../ui/notices.js";
import { workOffline } from "../ui/offline.js";
import { cookieApi, openStore, sendUnsentPlay, senderFor } from "../ui/session.js";

const OWN = "mistakes";

reportFaults();
const [api, store] = [cookieApi(), await openStore()];
const sender = senderFor(store, api);
/** @type {Record<string, Drill[]>} */
const drills = { ...JSON.parse(find("#course").textContent ?? ""), [OWN]: [] };
const [course, next] = [find('[data-view="course"]'), find('[data-action="next"]')];
const table = new DrillTable(
  (drill, isFirstTry) => {
    if (drills[OWN].includes(drill) && !isFirstTry) return;
    store.update((saved) => solve(saved, drill.id));
    void sender.flush();
  },
  () => ({ ...store.saved.options, ...store.saved.unsentOptions }).letter_keys !== false,
);

function showCourse() {
  const { saved } = store;
  showProgress(saved);
  for (const theme of findAll("[data-theme-drills]")) {
    const done = idsIn(theme).map((id) => isSolved(saved, id));
    findAll(".drill-links a", theme).forEach((link, at) => {
      const values = { number: at + 1 };
      link.classList.toggle("solved", done[at]);
      link.ariaLabel = done[at]
        ? gettext("Drill %(number)s, solved", values)
        : gettext("Drill %(number)s", values);
    });
    const first = Math.max(done.indexOf(false), 0) + 1;
    setAttributes(find('[data-action="begin"]', theme), { href: `#${theme.id}/${first}` });
  }
  find(`#${OWN} [data-action="begin"]`).hidden = !saved.drills.mistakes.length;
}

async function lookForMistakes() {
  await fetchSolved(store, api);
  if (store.saved.drills.open) await fetchMistakes(store, api);
}

function follow() {
  const [name, number] = location.hash.slice(1).split("/");
  const theme = Object.hasOwn(drills, name) ? find(`#${name}`) : null;
  const wasDrilling = course.hidden;
  // A round of the player's own stays as it began, though the solved ones leave the store.
  if (!wasDrilling) drills[OWN] = store.saved.drills.mistakes;
  const drill = theme && drills[name][Number(number) - 1];
  course.hidden = Boolean(drill);
  table.root.hidden = !drill;
  if (theme && drill) return showDrill(theme, drill);
  theme?.scrollIntoView();
  if (!wasDrilling) return;
  theme?.querySelector("a")?.focus({ preventScroll: true });
  void sendUnsentPlay(store, api).then(lookForMistakes);
}

/** @param {HTMLElement} theme @param {Drill} drill */
function showDrill(theme, drill) {
  const [number, all] = [drills[theme.id].indexOf(drill) + 1, drills[theme.id].length];
  setText(find('[data-drill="title"]'), find("[data-title]", theme).textContent ?? "");
  setText(find('[data-drill="count"]'), gettext("%(number)s of %(all)s", { number, all }));
  setAttributes(find('[data-action="leave"]'), { href: `#${theme.id}` });
  const after = theme.nextElementSibling?.id ?? theme.id;
  setAttributes(next, { href: number < all ? `#${theme.id}/${number + 1}` : `#${after}` });
  setText(next, number < all ? gettext("Next drill") : gettext("Done"));
  table.load(drill);
  scrollTo({ top: 0 });
  find('[data-drill="title"]').focus({ preventScroll: true });
}

store.onChange(showCourse);
addEventListener("hashchange", follow);
showCourse();
follow();
workOffline();
await sendUnsentPlay(store, api);
await lookForMistakes();
find("main").dataset.status = "ready";

/** The standings. Rows are kept from one update to the next, so that focus stays where it is. */
/** @import {Challenge, Entry} from "./entries.js" */
import { find, make, setAttributes, setText } from "../ui/dom.js";
import { formatNumber, gettext } from "../ui/i18n.js";
import {
  barOf,
  challengePath,
  hasEnded,
  nameOf,
  ownEntry,
  resultOf,
  shownName,
} from "./entries.js";

/** @type {Map<string, HTMLElement>} */
const rows = new Map();

/** @param {Challenge} challenge @param {(entry: Entry) => unknown} remove */
export function showStandings(challenge, remove) {
  const list = find(".standings");
  for (const [id, row] of rows)
    if (!challenge.entries.some((entry) => entry.id === id)) {
      row.remove();
      rows.delete(id);
    }
  const focused = document.activeElement;
  challenge.entries.forEach((entry, place) => {
    const row = rows.get(entry.id) ?? newRow();
    rows.set(entry.id, row);
    fill(row, entry, challenge);
    find("button", row).onclick = () => remove(entry);
    if (list.children[place] !== row) list.insertBefore(row, list.children[place] ?? null);
  });
  if (focused instanceof HTMLElement && focused !== document.activeElement)
    focused.focus({ preventScroll: true });
  list.classList.toggle("crowd", rows.size > 10);
}

const newRow = () =>
  make(
    "li",
    {},
    make("span", { className: "rank" }),
    make("span", { className: "who" }, make("bdi", {}), " ", make("small", {})),
    make("strong", {}),
    make("span", { className: "figures" }),
    make("span", { className: "race-bar" }),
    make("a", { className: "watch" }, gettext("Watch")),
    make("button", { className: "remove" }, "×"),
  );

/** @param {HTMLElement} row @param {Entry} entry @param {Challenge} challenge */
function fill(row, entry, challenge) {
  const own = ownEntry(challenge);
  const hasStarted = entry.status !== "waiting";
  const marks = [
    entry.you && gettext("you"),
    entry.host && gettext("host"),
    entry.bot && gettext("bot"),
    entry.played_before && gettext("had played this deal"),
  ];
  const isHere = !challenge.starts_at && (entry.present || entry.you);
  const presence = isHere ? gettext("Here") : gettext("Away");
  row.className = [entry.status, entry.you && "you", isHere && "here"].filter(Boolean).join(" ");
  setText(find(".rank", row), hasStarted ? formatNumber(entry.rank) : "");
  setText(find("bdi", row), shownName(entry));
  setText(find("small", row), marks.filter(Boolean).join(" · "));
  setText(find("strong", row), challenge.starts_at ? resultOf(entry) : presence);
  const counts = { moves: entry.moves, undos: entry.undos };
  setText(
    find(".figures", row),
    hasStarted ? gettext("Moves: %(moves)s · Undos: %(undos)s", counts) : "",
  );
  find(".race-bar", row).replaceWith(barOf(entry));

  const [watch, remove, name] = [find("a", row), find("button", row), nameOf(entry)];
  watch.hidden = !(hasEnded(own) && hasEnded(entry) && entry.moves) || entry.you;
  setAttributes(watch, {
    href: `${challengePath(challenge.id)}entries/${entry.id}/`,
    "aria-description": name,
  });
  remove.hidden = !(own?.host || entry.you);
  const label = entry.you ? gettext("Leave this challenge") : gettext("Remove %(name)s", { name });
  setAttributes(remove, { "aria-label": label, title: label });
}

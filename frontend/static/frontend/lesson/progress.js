/** How far the player is in each theme, on the lesson's page and the drills'. */
/** @import {Saved} from "../sync/saved.js" */
import { isSolved } from "../sync/practice.js";
import { find, findAll, setText } from "../ui/dom.js";
import { gettext } from "../ui/i18n.js";

/** @param {HTMLElement} theme */
export const idsIn = (theme) => theme.dataset.themeDrills?.split(" ") ?? [];

/** @param {Saved} saved */
export function showProgress(saved) {
  for (const theme of findAll("[data-theme-drills]")) {
    const ids = idsIn(theme);
    const done = ids.filter((id) => isSolved(saved, id)).length;
    const text = gettext("Solved: %(done)s of %(all)s", { done, all: ids.length });
    setText(find("[data-progress]", theme), text);
    theme.classList.toggle("complete", done === ids.length);
  }
  const count = saved.drills.open;
  setText(
    find("[data-open-mistakes]"),
    count ? gettext("To put right: %(count)s", { count }) : gettext("There are none to put right."),
  );
}

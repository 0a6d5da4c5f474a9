/** The lessons of a game and its turns of luck, each a way to its moment on the board. */
/** @import {Moment} from "./findings.js" */
import { find, make } from "../ui/dom.js";
import { gettext } from "../ui/i18n.js";
import { lessonsOf } from "./findings.js";
import { labelOf, messageOf } from "./moments.js";

/** @param {Moment[]} moments @param {(moment: Moment) => void} show */
export function listMoments(moments, show) {
  const lessons = lessonsOf(moments).map((own) => itemOf(own, show));
  const luck = moments.filter(({ kind }) => kind !== "mistake").map((each) => itemOf([each], show));
  find('[data-review="moments"]').replaceChildren(...lessons, ...luck);
  find('[data-review="no-moments"]').hidden = moments.length > 0;
}

/** @param {Moment[]} alike The one to show first. @param {(moment: Moment) => void} show */
function itemOf([moment, ...others], show) {
  const parts = [
    make("span", { className: `mark ${moment.kind}` }),
    make("strong", {}, moment.tip ?? labelOf(moment)),
    make("span", {}, moment.tip ? make("small", {}, labelOf(moment)) : "", messageOf(moment)),
  ];
  const repeats = others
    .toSorted((one, other) => one.move - other.move)
    .map((each) => {
      const text = gettext("Also at move %(number)s", { number: each.move });
      return make("button", { onclick: () => show(each) }, text);
    });
  const theme = document.querySelector(`[data-drills="${moment.theme}"]`)?.cloneNode(true);
  const more = make("p", {}, ...repeats, theme ?? "");
  return make("li", {}, make("button", { onclick: () => show(moment) }, ...parts), more);
}

/** The site's menu. It opens without this, and this closes it as people expect. */
import { find, findAll } from "./dom.js";

export function connectMenu() {
  const menu = /** @type {HTMLDetailsElement} */ (find(".menu"));
  addEventListener("click", ({ target }) => {
    if (!(target instanceof Element && target.closest(".menu summary"))) menu.open = false;
  });
  // A drag of a card makes no click.
  addEventListener("pointerdown", ({ target }) => {
    if (target instanceof Node && !menu.contains(target)) menu.open = false;
  });
  menu.onkeydown = ({ key }) => {
    if (key !== "Escape") return;
    menu.open = false;
    find("summary", menu).focus();
  };
  menu.addEventListener("focusout", ({ relatedTarget: next }) => {
    if (next instanceof Node && !menu.contains(next)) menu.open = false;
  });
}

/** Mark the way to the challenges while they have new results. @param {number} count */
export function showNews(count) {
  for (const dot of findAll("nav .news")) dot.hidden = !count;
}

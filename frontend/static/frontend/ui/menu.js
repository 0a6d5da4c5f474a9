/** The header's two sheets. They open without this, and it closes them as people expect. */
import { find, findAll } from "./dom.js";

export function connectMenu() {
  const sheets = /** @type {HTMLDetailsElement[]} */ (findAll(".site-header details"));
  addEventListener("click", ({ target }) => {
    const summary = target instanceof Element ? target.closest("summary") : null;
    for (const sheet of sheets) if (summary?.parentElement !== sheet) sheet.open = false;
  });
  for (const sheet of sheets) {
    sheet.onkeydown = ({ key }) => {
      if (key !== "Escape") return;
      sheet.open = false;
      find("summary", sheet).focus();
    };
    sheet.addEventListener("focusout", ({ relatedTarget: next }) => {
      if (next instanceof Node && !sheet.contains(next)) sheet.open = false;
    });
  }
}

/** Mark the way to the challenges while they have new results. @param {number} count */
export function showNews(count) {
  for (const dot of findAll(".site-header .news")) dot.hidden = !count;
}

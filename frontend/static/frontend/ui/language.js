/** The picker and the offer of another language. Their links also work without this. */
import { csrfToken } from "./cookies.js";
import { find } from "./dom.js";
import { canReach, forgetPages, isKept, renewPages } from "./offline.js";

/** Safari cuts this to a week, until a page from the server renews it. */
const CHOICE_SECONDS = 400 * 24 * 3600;

export function connectLanguages() {
  const offer = document.querySelector(".offer");
  offer?.querySelector("button")?.addEventListener("click", function () {
    const request = { method: "POST", headers: { "X-CSRFToken": csrfToken() }, keepalive: true };
    fetch(this.dataset.dismiss ?? "", request).then(renewPages, () => {}); // else it is offered once more
    offer.remove();
  });

  for (const link of document.querySelectorAll("a[data-language]")) {
    if (!(link instanceof HTMLAnchorElement)) continue;
    link.onclick = async (event) => {
      const choose = () => {
        document.cookie = `language=${link.dataset.language}; path=/; max-age=${CHOICE_SECONDS}; samesite=lax`;
      };
      // A join link's code is in the fragment.
      if (location.pathname.endsWith("/join/")) link.hash = location.hash;
      if (event.ctrlKey || event.metaKey || event.shiftKey) return choose();
      event.preventDefault();
      // The server sets the cookie, since the next page's request can overtake one that a script sets.
      if (await canReach(`/language/${link.dataset.language}/`, "PUT"))
        await forgetPages(["/", link.pathname]);
      else if (await isKept(link.pathname)) choose();
      else return sayOffline();
      if (link.href === location.href) location.reload();
      else location.assign(link.href);
    };
  }
}

/** In the menu, which the press has closed. */
function sayOffline() {
  const line = find("[data-language-offline]");
  /** @type {HTMLDetailsElement} */ (find(".menu")).open = true;
  line.hidden = false;
  line.scrollIntoView({ block: "nearest" });
}

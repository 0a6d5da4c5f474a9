/** The picker and the offer of another language. Their links also work without this. */
import { csrfToken } from "./cookies.js";
import { forgetPages, renewPages } from "./offline.js";

/** The server renews it for longer at the next page. */
const CHOICE_SECONDS = 7 * 24 * 3600;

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
      document.cookie = `language=${link.dataset.language}; path=/; max-age=${CHOICE_SECONDS}; samesite=lax`;
      // A join link's code is in the fragment.
      if (location.pathname.endsWith("/join/")) link.hash = location.hash;
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      await forgetPages(["/", link.pathname]);
      if (link.href === location.href) location.reload();
      else location.assign(link.href);
    };
  }
}

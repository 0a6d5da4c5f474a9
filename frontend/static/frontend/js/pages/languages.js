/** The picker and the offer of another language. Their links also work without this. */
import { csrfToken } from "../ui/cookies.js";
import { renewPages } from "../ui/offline.js";

const offer = document.querySelector(".offer");
offer?.querySelector("button")?.addEventListener("click", function () {
  const request = { method: "POST", headers: { "X-CSRFToken": csrfToken() }, keepalive: true };
  fetch(this.dataset.dismiss ?? "", request).then(renewPages, () => {}); // it will be offered once more
  offer.remove();
});

for (const link of document.querySelectorAll("a[data-language]")) {
  // A join link's code is in the fragment.
  link.addEventListener("click", () => {
    if (location.pathname.endsWith("/join/")) Object.assign(link, { hash: location.hash });
  });
}

document.querySelector('[href="#languages"]')?.addEventListener("click", () => {
  document.querySelector(".picker")?.setAttribute("open", "");
});

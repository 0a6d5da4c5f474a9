/** "Embed this game": the code to copy, and a preview of that very code. */
import { find, make } from "../ui/dom.js";
import { showCopyable } from "../ui/copyable.js";

/** @param {HTMLFormElement} form */
function embedFor(form) {
  const query = new URLSearchParams(/** @type {any} */ (new FormData(form)));
  if (!query.get("passes")) query.delete("passes");
  const { home = "", title = "" } = find('[name="lang"] :checked', form).dataset;
  const frame = make("iframe", {
    src: new URL(`/embed/?${query}`, home),
    title,
    width: "100%",
    height: 640,
    loading: "lazy",
    allow: "clipboard-write; web-share",
  });
  frame.setAttribute("frameborder", "0"); // strict hosts refuse styles
  frame.style.maxHeight = "100vh"; // for a phone on its side
  return [frame, make("p", {}, make("a", { href: home }, title))];
}

export function offerEmbedCode() {
  const form = document.querySelector('[data-embed="choices"]');
  if (!(form instanceof HTMLFormElement)) return; // the operator has turned embedding off
  const preview = /** @type {HTMLDetailsElement} */ (find('[data-embed="preview"]'));
  const show = () => {
    const parts = embedFor(form);
    showCopyable("embed", parts.map((part) => part.outerHTML).join("\n"));
    // Only on request, since the preview is a real game with a player of its own.
    find("div", preview).replaceChildren(...(preview.open ? parts : []));
  };
  form.onchange = preview.ontoggle = show;
  addEventListener("pageshow", show); // Back fills the form in again, with no event
  show();
}

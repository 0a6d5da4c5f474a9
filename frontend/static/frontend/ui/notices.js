/** The lines of text over the felt, and those that only screen readers get. */
import { find, make, setText } from "./dom.js";
import { gettext } from "./i18n.js";

const SHOWN_MS = 6000;
const MAX_ANNOUNCEMENTS = 5;
let timer = 0;
/** The last words that screen readers were given. */
let spoken = "";

/** @param {string} text Empty clears it.
 * @param {{lasting?: boolean, heardFirst?: string}} manner `heardFirst` is for screen readers alone. */
export function say(text, { lasting = false, heardFirst = "" } = {}) {
  const notice = find('[data-notice="message"]');
  const opening = heardFirst && `${heardFirst}\u00a0`;
  if (notice.textContent !== opening + text) {
    notice.textContent = text;
    spoken = opening + text || spoken;
    if (opening) notice.prepend(make("span", { className: "unseen" }, opening));
  } else announce(opening + text); // screen readers pass over a notice that has not changed
  clearTimeout(timer);
  timer = text && !lasting ? setTimeout(() => say(""), SHOWN_MS) : 0;
}

/** Take a notice down, if it is still the one that shows. @param {string} text */
export function unsay(text) {
  if (find('[data-notice="message"]').textContent === text) say("");
}

/** Clear advice, but leave a passing notice its time to be read. */
export function unsayLasting() {
  if (!timer) say("");
}

/** Each is a new line of a log, so that the same words twice are heard twice. @param {string} text */
export function announce(text) {
  const log = document.querySelector('[data-notice="log"]');
  if (!text || !log) return;
  // Orca drops words that are exactly those that it has just said.
  spoken = text === spoken ? `${text}\u00a0` : text;
  log.append(make("p", {}, spoken));
  if (log.children.length > MAX_ANNOUNCEMENTS) log.children[0].remove();
}

/** @param {boolean} reachable */
export function showConnection(reachable) {
  const text = gettext("The server cannot be reached right now. We will keep trying.");
  setText(find('[data-notice="connection"]'), reachable ? "" : text);
}

/** Nothing fails silently, not even a fault of our own. */
export function reportFaults() {
  const apologize = () =>
    say(gettext("Something went wrong. Your game is saved: reload the page to go on."), {
      lasting: true,
    });
  addEventListener("error", (event) => event.filename.startsWith(location.origin) && apologize());
  addEventListener("unhandledrejection", apologize);
}

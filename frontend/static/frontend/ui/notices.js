/** The lines of text over the felt, and those that only screen readers get. */
import { find, make, setText } from "./dom.js";
import { gettext } from "./i18n.js";

const SHOWN_MS = 6000;
const MAX_ANNOUNCEMENTS = 5;
let timer = 0;

/** @param {string} text Empty clears it. @param {{lasting?: boolean}} manner */
export function say(text, { lasting = false } = {}) {
  setText(find('[data-notice="message"]'), text);
  clearTimeout(timer);
  timer = text && !lasting ? setTimeout(() => say(""), SHOWN_MS) : 0;
}

/** Clear advice, but leave a passing notice its time to be read. */
export function unsayLasting() {
  if (!timer) say("");
}

/** Each is a new line of a log, so that the same words twice are heard twice. @param {string} text */
export function announce(text) {
  if (!text) return;
  const log = find('[data-notice="log"]');
  log.append(make("p", {}, text));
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

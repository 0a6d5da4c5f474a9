/** What every page says and does about the games that this browser holds. */
/** @import {Notice, Saved} from "../sync/saved.js" */
/** @import {Sender} from "../sync/sender.js" */
/** @import {Store} from "../sync/store.js" */
import { hasUnsentPlay } from "../sync/outbox.js";
import { gettext } from "./i18n.js";
import { say } from "./notices.js";
import { forgetPhoto } from "./photo.js";

/** @type {Record<Notice, (saved: Saved) => string>} */
const NOTICES = {
  erased: () =>
    gettext(
      "This browser’s games have been deleted, or it has been disconnected from them. It starts afresh.",
    ),
  lost: () =>
    gettext(
      "This browser has lost the cookie that tied it to your games, so it starts afresh. A link from another device, or a recovery link, brings them back.",
    ),
  unknown: () =>
    gettext(
      "The server does not know this browser, so it starts afresh. Your latest games stay in this browser.",
    ),
  refused: ({ refused }) =>
    gettext(
      "The server refused one of this device’s games. You can download it under Devices and data. %(reason)s",
      { reason: refused.at(-1)?.reason ?? "" },
    ),
  elsewhere: () => gettext("The table now shows the game that you went on with elsewhere."),
  apart: () => gettext("A game was played in two ways. Both are kept, and it counts once."),
  joined: () => gettext("This device has joined, and brought its games along."),
  moved: () =>
    gettext("This browser has moved to the link’s games, and left its earlier ones behind."),
};

/** Once, in whichever tab is in sight. @param {Store} store @returns {Notice | null} */
export function tellWhatHappened(store) {
  const { notice } = store.saved;
  if (!notice || document.hidden) return null;
  const text = NOTICES[notice](store.saved);
  store.update((saved) => (saved.notice = null));
  if (notice === "erased") forgetPhoto();
  say(text, { lasting: ["erased", "lost", "unknown", "refused"].includes(notice) });
  return notice;
}

let hasAsked = false;

/** A browser may clear a site's storage to make room. Firefox puts this to the player, so it waits
 * until there is something to lose. @param {Sender} sender */
export function askForLastingStorage({ trouble, store }) {
  if (hasAsked || !trouble || !hasUnsentPlay(store.saved)) return;
  hasAsked = true;
  navigator.storage?.persist?.().catch(() => {});
}

/** The small mark that shows whether everything is saved, and the notice when it is not. */
/** @import {Table} from "./controller.js" */
import { Refused } from "../sync/http.js";
import { hasUnsentPlay } from "../sync/outbox.js";
import { find, setAttributes, setText, showLabel } from "../ui/dom.js";
import { gettext } from "../ui/i18n.js";

const NOTICE_MS = 6000;

const STATES = {
  saved: { icon: "saved", name: gettext("Everything is saved"), notice: "" },
  saving: { icon: "saving", name: gettext("Saving…"), notice: "" },
  device: {
    icon: "unsaved",
    name: gettext("Saved on this device only"),
    notice: gettext(
      "The server cannot take your moves right now. Play on: they are saved on this device, and will be sent later.",
    ),
  },
  memory: {
    icon: "unsaved",
    name: gettext("Not saved"),
    notice: gettext(
      "Your latest moves are not saved. Keep this page open, and they will be sent when the server can take them.",
    ),
  },
  frame: {
    icon: "unsaved",
    name: gettext("Not saved"),
    notice: gettext("Your browser blocks storage here, so this game lasts only until you leave."),
  },
  cookies: {
    icon: "unsaved",
    name: gettext("Not saved"),
    notice: gettext(
      "The game needs a cookie to keep your place. Allow cookies for this site, then reload.",
    ),
  },
};

/** @param {Table} table @param {boolean} hasCookie @returns {keyof typeof STATES} */
function stateOf({ live: { sender, store } }, hasCookie) {
  const { trouble } = sender;
  if (!hasCookie && !store.lasting) return "frame";
  if (trouble instanceof Refused && trouble.status === 403) return "cookies";
  if (!hasUnsentPlay(store.saved)) return "saved";
  if (!trouble && !store.saved.conflict) return "saving";
  return store.lasting ? "device" : "memory";
}

/** @param {Table} table @param {boolean} hasCookie Without one, the key to the games is in storage too. */
export function showSaving(table, hasCookie) {
  const [mark, notice] = [find(".save-mark"), find('[data-notice="connection"]')];
  let timer = 0;
  table.on("sync", () => {
    const state = stateOf(table, hasCookie);
    if (state === mark.dataset.saved) return;
    const { icon, name, notice: text } = STATES[state];
    const label = state === "frame" ? text : name;
    setAttributes(mark, { hidden: null, "data-saved": state, "aria-label": label, title: label });
    showLabel(mark, icon, text && name);
    setText(notice, table.live.store.saved.conflict ? "" : text);
    clearTimeout(timer);
    timer = setTimeout(() => setText(notice, ""), NOTICE_MS);
  });
}

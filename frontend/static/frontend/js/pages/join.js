/** The page that a device link or a recovery link opens. Nothing happens until Join is pressed. */
import { find, setText } from "../ui/dom.js";
import { gettext, pagePath } from "../ui/i18n.js";
import { Refused } from "../sync/http.js";
import { cookieApi, openStore, sendUnsentPlay } from "../ui/session.js";

const api = cookieApi();
const button = find('[data-action="join"]');
/** @param {string} text */
const complain = (text) => setText(find(".problem"), text);

function readLink() {
  button.hidden = location.hash.length < 2;
  complain(
    button.hidden
      ? gettext("This link is incomplete. Copy all of it, including the part after #.")
      : "",
  );
}

button.onclick = async () => {
  button.hidden = true;
  try {
    await api.retry("POST", "session/", {});
    await sendUnsentPlay(await openStore(), api);
    await api.call("POST", "me/join/", { code: location.hash.slice(1) });
    location.replace(pagePath()); // which also takes the code out of this tab's history
  } catch (error) {
    const badCode = error instanceof Refused && error.status === 400;
    button.hidden = badCode;
    complain(
      badCode
        ? gettext("This link is unknown, used up or expired. Make a new one.")
        : gettext(
            "That did not work. Check your connection and that cookies are allowed, then try again.",
          ),
    );
  }
};
addEventListener("hashchange", readLink);
readLink();
find("main").dataset.status = "ready";

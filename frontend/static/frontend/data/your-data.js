/** Devices, tokens, and taking or erasing everything. */
/** @import {Api} from "../sync/http.js" */
/** @import {Store} from "../sync/store.js" */
import { hasUnsentPlay } from "../sync/outbox.js";
import { setAside } from "../sync/set-aside.js";
import { withStorage } from "../sync/store.js";
import { renewPages } from "../ui/offline.js";
import { find, make, setText } from "../ui/dom.js";
import { formatMoment, gettext } from "../ui/i18n.js";
import { Refused, Unreachable, unless } from "../sync/http.js";
import { onPress, whileBusy } from "../ui/buttons.js";
import { showCopyable } from "../ui/copyable.js";
import { ask, dialog } from "../ui/dialogs.js";
import { showNewLink } from "../ui/links.js";
import { say } from "../ui/notices.js";
import { forgetPhoto } from "../ui/photo.js";
import { OLD_OUTBOX_KEY, orNobody, untilSent } from "../ui/session.js";
import { showSince } from "../stats/figures.js";
import { readDownload, upload } from "./upload.js";

/** @typedef {{id: string, kind?: string, scope?: string, current?: boolean, created_at: string, renewed_at?: string, browser?: string, system?: string}} Credential */

/** @param {string} title @param {string} text @param {string} verb */
function confirm(title, text, verb) {
  const box = dialog("sure");
  setText(find("h2", box), title);
  setText(find("p", box), text);
  setText(find('[value="yes"]', box), verb);
  return ask("sure");
}

/** @param {Credential} credential */
function describe({
  kind,
  scope,
  current,
  created_at: made,
  renewed_at: seen,
  browser = "",
  system = "",
}) {
  const date = formatMoment(kind === "browser" && seen ? seen : made);
  if (current) return gettext("This browser");
  if (browser && system)
    return gettext("%(browser)s on %(system)s, last seen %(date)s", { browser, system, date });
  if (kind === "browser") return gettext("Another browser, last seen %(date)s", { date });
  if (kind === "recovery") return gettext("Recovery link, made %(date)s", { date });
  if (kind === "owner") return gettext("Owner’s token, made %(date)s", { date });
  return scope === "read"
    ? gettext("Read token, made %(date)s", { date })
    : gettext("Play token, made %(date)s", { date });
}

/** @param {Api} api @param {Store} store @param {boolean} known Whether the server has a player for this browser. */
export async function connectYourData(api, store, known) {
  /** @type {Credential[]} */
  let devices = [];
  /** The id of the token whose line is showing. */
  let shownToken = "";
  const hasRecovery = () => devices.some(({ kind }) => kind === "recovery");

  /** @param {() => Promise<unknown>} act */
  const attempt = (act) => async () => {
    try {
      await act();
    } catch (error) {
      if (error instanceof Unreachable)
        say(gettext("The server could not be reached. Please try again."));
      else if (!(error instanceof Refused)) throw error;
      else if (error.status !== 401) say(error.message, { lasting: true });
      else
        say(
          gettext(
            "This browser’s games have been deleted, or it has been disconnected from them. It starts afresh.",
          ),
        );
    }
    await refresh();
  };

  async function refresh() {
    for (const name of ["devices", "tokens"]) {
      /** @type {Credential[]} */
      const all = known ? ((await orNobody(api.retry("GET", `me/${name}/`)))?.results ?? []) : [];
      if (name === "devices") devices = all;
      else if (!all.some(({ id }) => id === shownToken)) showCopyable("curl", "");
      find(`[data-list="${name}"]`).replaceChildren(
        ...all.map((credential) => itemOf(name, credential)),
      );
    }
    find('[data-keys="only"]').hidden = devices.length !== 1;
    find('[data-keys="devices"]').hidden = devices.length < 2 || hasRecovery();
    find('[data-keys="recovery"]').hidden = !hasRecovery();
    for (const action of ["export", "erase", "disconnect"])
      find(`[data-action="${action}"]`).hidden = !known;
    find('[data-when="known"]').hidden = !known;
    const since = known && (await orNobody(api.retry("GET", "stats/")))?.since;
    find('[data-action="unreset"]').hidden = !since;
    showSince(since);
  }

  /** @param {string} list @param {Credential} credential */
  function itemOf(list, credential) {
    const text = describe(credential);
    const button = make("button", { className: "button" }, gettext("Revoke"));
    const revoke = attempt(async () => {
      if (!(await confirm(gettext("Revoke this?"), text, gettext("Revoke")))) return;
      await unless(404, api.retry("DELETE", `me/${list}/${credential.id}/`));
      find(`[data-action="${list === "tokens" ? "token" : "link"}"]`).focus();
    });
    onPress(button, revoke);
    return make("li", {}, text, credential.current ? "" : button);
  }

  /** Only now does a mere reader become a player. */
  async function becomePlayer() {
    await api.call("POST", "session/", {});
    known = true;
  }

  /** @param {string} message */
  function forgetPlayer(message) {
    withStorage(() => localStorage.removeItem(OLD_OUTBOX_KEY));
    forgetPhoto();
    void renewPages();
    known = false;
    say(message, { lasting: true });
  }

  const chooser = /** @type {HTMLInputElement} */ (find('[type="file"]'));
  const load = attempt(async () => {
    const download = chooser.files?.[0] && (await readDownload(chooser.files[0]));
    chooser.value = "";
    if (!download)
      return say(gettext("This is not a file of downloaded games."), { lasting: true });
    await becomePlayer();
    await upload(api, download);
  });
  const loadButton = find('[data-action="import"]');
  chooser.onchange = () => whileBusy(loadButton, load);
  onPress(loadButton, async () => chooser.click());

  const actions = {
    reset: () => api.retry("POST", "stats/reset/", {}),
    async unreset() {
      await api.retry("DELETE", "stats/reset/");
      find('[data-action="reset"]').focus();
    },
    async link() {
      await becomePlayer();
      await showNewLink(api, false);
    },
    async recovery() {
      await becomePlayer();
      await refresh(); // another device may have made one since this page was opened
      const replace = () =>
        confirm(
          gettext("Replace your recovery link?"),
          gettext("The old one will stop working."),
          gettext("Replace"),
        );
      if (hasRecovery() && !(await replace())) return;
      find('[data-when="joined"]').hidden = true;
      await showNewLink(api, true);
    },
    async disconnect() {
      await untilSent(store, api);
      await refresh();
      if (hasUnsentPlay(store.saved))
        return say(gettext("This browser has moves that are not sent yet. Open the game first."));
      const warning =
        devices.length > 1
          ? gettext(
              "Your games stay on the server. This browser forgets them, and needs a link to get them back.",
            )
          : gettext(
              "This browser is the only key to your games. Without a recovery link, you can never get them back.",
            );
      const own = devices.find(({ current }) => current);
      const verb = gettext("Disconnect");
      if (!own || !(await confirm(gettext("Disconnect this browser?"), warning, verb))) return;
      await orNobody(api.retry("DELETE", `me/devices/${own.id}/`)); // a repeat finds it gone
      store.update((saved) => setAside(saved, !hasUnsentPlay(saved)));
      forgetPlayer(gettext("This browser is disconnected."));
    },
    async token() {
      await becomePlayer();
      const { id, token } = await api.call("POST", "me/tokens/", { scope: "read" });
      shownToken = id;
      showCopyable(
        "curl",
        `curl -H "Authorization: Bearer ${token}" "${location.origin}/api/v1/stats/"`,
      );
      find('[data-copyable="curl"] button').focus();
    },
    async erase() {
      const warning = gettext(
        "All your games, results, options, links and tokens will be erased, on every device. This cannot be undone.",
      );
      if (!(await confirm(gettext("Delete everything?"), warning, gettext("Delete everything"))))
        return;
      await api.call("GET", "me/");
      await orNobody(api.retry("DELETE", "me/")); // a repeat finds nobody left
      store.erase();
      forgetPlayer(gettext("Everything has been deleted."));
    },
  };
  for (const [name, act] of Object.entries(actions))
    onPress(find(`[data-action="${name}"]`), attempt(act));
  await refresh();
}

/** Devices, tokens, and taking or erasing everything. */
/** @import {Api} from "../sync/http.js" */
/** @import {Store} from "../sync/store.js" */
import { withStorage } from "../sync/store.js";
import { renewPages } from "../ui/offline.js";
import { find, make, setText } from "../ui/dom.js";
import { formatMoment, gettext } from "../ui/i18n.js";
import { Refused, Unreachable, unless } from "../sync/http.js";
import { showCopyable } from "../ui/copyable.js";
import { ask, dialog } from "../ui/dialogs.js";
import { say } from "../ui/notices.js";
import { OLD_OUTBOX_KEY, orNobody } from "../ui/session.js";
import { showSince } from "./figures.js";
import { readDownload, upload } from "./upload.js";

/** @typedef {{id: string, kind?: string, scope?: string, current?: boolean, created_at: string, renewed_at?: string}} Credential */

/** @param {string} title @param {string} text @param {string} verb */
function confirm(title, text, verb) {
  const box = dialog("sure");
  setText(find("h2", box), title);
  setText(find("p", box), text);
  setText(find('[value="yes"]', box), verb);
  return ask("sure");
}

/** @param {Credential} credential */
function describe({ kind, scope, current, created_at: made, renewed_at: seen }) {
  const date = formatMoment(kind === "browser" && seen ? seen : made);
  if (current) return gettext("This browser");
  if (kind === "browser") return gettext("Another browser, last seen %(date)s", { date });
  if (kind === "recovery") return gettext("Recovery link, made %(date)s", { date });
  if (kind === "owner") return gettext("Owner’s token, made %(date)s", { date });
  return scope === "read"
    ? gettext("Read token, made %(date)s", { date })
    : gettext("Play token, made %(date)s", { date });
}

/** @param {Api} api @param {Store} store @param {boolean} known Whether the server has a player for this browser. */
export async function connectYourData(api, store, known) {
  let hasRecovery = false;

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
      if (name === "devices") hasRecovery = all.some(({ kind }) => kind === "recovery");
      find(`[data-list="${name}"]`).replaceChildren(
        ...all.map((credential) => itemOf(name, credential)),
      );
    }
    for (const action of ["export", "erase"]) find(`[data-action="${action}"]`).hidden = !known;
    find('[data-when="known"]').hidden = !known;
    const since = known && (await orNobody(api.retry("GET", "stats/")))?.since;
    find('[data-action="unreset"]').hidden = !since;
    showSince(since);
  }

  /** @param {string} list @param {Credential} credential */
  function itemOf(list, credential) {
    const text = describe(credential);
    const onclick = attempt(async () => {
      if (!(await confirm(gettext("Revoke this?"), text, gettext("Revoke")))) return;
      await unless(404, api.retry("DELETE", `me/${list}/${credential.id}/`));
      find(`[data-action="${list === "tokens" ? "token" : "link"}"]`).focus();
    });
    return make(
      "li",
      {},
      text,
      credential.current ? "" : make("button", { className: "button", onclick }, gettext("Revoke")),
    );
  }

  /** Only now does a mere reader become a player. */
  async function becomePlayer() {
    await api.call("POST", "session/", {});
    known = true;
  }

  /** @param {string} path @param {{recovery?: boolean, scope?: string}} body */
  async function issue(path, body) {
    await becomePlayer();
    // A recovery link replaces the last, so once asked for it has to arrive. Others would pile up.
    return body.recovery ? api.retry("POST", path, body) : api.call("POST", path, body);
  }

  /** @param {boolean} recovery @param {string} title @param {string} help */
  async function showLink(recovery, title, help) {
    const { url, qr } = await issue("me/links/", { recovery });
    const box = dialog("link");
    setText(find("h2", box), title);
    setText(find('[data-link="help"]', box), help);
    find("img", box).setAttribute("src", qr);
    showCopyable("link", url);
    if (recovery) find('[data-when="joined"]').hidden = true;
    await ask("link");
  }

  const chooser = /** @type {HTMLInputElement} */ (find('[type="file"]'));
  chooser.onchange = attempt(async () => {
    const download = chooser.files?.[0] && (await readDownload(chooser.files[0]));
    chooser.value = "";
    if (!download)
      return say(gettext("This is not a file of downloaded games."), { lasting: true });
    await becomePlayer();
    await upload(api, download);
  });

  const actions = {
    import: async () => chooser.click(),
    reset: () => api.retry("POST", "stats/reset/", {}),
    async unreset() {
      await api.retry("DELETE", "stats/reset/");
      find('[data-action="reset"]').focus();
    },
    link: () =>
      showLink(
        false,
        gettext("Link another device"),
        gettext(
          "Scan this or open the link on the other device. It works once, within 10 minutes.",
        ),
      ),
    async recovery() {
      const replace = () =>
        confirm(
          gettext("Replace your recovery link?"),
          gettext("The old one will stop working."),
          gettext("Replace"),
        );
      if (hasRecovery && !(await replace())) return;
      await showLink(
        true,
        gettext("Your recovery link"),
        gettext(
          "Keep it somewhere private. It works until you replace or revoke it, and we cannot show it again.",
        ),
      );
    },
    async token() {
      const { token } = await issue("me/tokens/", { scope: "read" });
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
      withStorage(() => localStorage.removeItem(OLD_OUTBOX_KEY));
      void renewPages();
      known = false;
      showCopyable("curl", "");
      say(gettext("Everything has been deleted."), { lasting: true });
    },
  };
  for (const [name, act] of Object.entries(actions))
    find(`[data-action="${name}"]`).onclick = attempt(act);
  await refresh();
}

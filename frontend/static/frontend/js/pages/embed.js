/** The table in another site's frame. Its player is a token in the frame's own storage. */
/** @import {Opener} from "../sync/session.js" */
import { unless } from "../sync/http.js";
import { withStorage } from "../sync/store.js";
import { GameScreen } from "../table/game-screen.js";
import { find, setAttributes } from "../ui/dom.js";
import { gettext } from "../ui/i18n.js";
import { say } from "../ui/notices.js";
import { browserApi, inTurn, openStore } from "../ui/session.js";

const page = document.documentElement;
const hostsTheme = page.dataset.theme ?? "system";
const draw = Number(find(".table").dataset.firstDraw ?? 1);
const passes = Number(find(".table").dataset.firstPasses) || null;
const mode = passes ? `${draw}-${passes}` : String(draw);

/** Each mode on a site has a player. The first to load keeps the names that were once shared. */
const suffix =
  withStorage(() =>
    (localStorage["solitaire-embed-first"] ??= mode) === mode ? "" : `-${mode}`,
  ) ?? "";
const TOKEN_KEY = `solitaire-embed-token${suffix}`;

let token = "";
const api = browserApi(() => ({ Authorization: `Bearer ${token}` }), "omit");

/** @type {Opener} */
const opener = (device) =>
  inTurn("solitaire-embed", async () => {
    const open = () => api.call("POST", "session/", { device, expires: true });
    token = withStorage(() => localStorage.getItem(TOKEN_KEY)) ?? token;
    const session = /^[\w-]+$/.test(token) && (await unless(401, open()));
    if (session) return session;
    token = "";
    ({ token } = await api.call("POST", "players/", {}));
    withStorage(() => localStorage.setItem(TOKEN_KEY, token));
    return open();
  });

const store = await openStore(`solitaire-embed-saved${suffix}`);
const gameScreen = new GameScreen({
  store,
  api,
  opener,
  oldOutbox: `solitaire-embed-unsent${suffix}`,
  token: () => token,
});
const { options, table, live } = gameScreen;
// Most who see the page around it never play, and nothing is stored about them.
live.sender.lazy = !withStorage(() => localStorage.getItem(TOKEN_KEY));
if ((await gameScreen.begin({ draw, passes, kind: "random" })) && passes)
  options.change({ passes });
new IntersectionObserver((entries) =>
  gameScreen.setInView(Boolean(entries.at(-1)?.isIntersecting)),
).observe(table.root);
// The host's theme stands in for "Automatic", so a player's own choice still wins.
options.watch(
  () => options.values.theme === "system" && setAttributes(page, { "data-theme": hostsTheme }),
);
if (!store.lasting)
  say(gettext("Your browser blocks storage here, so this game lasts only until you leave."));

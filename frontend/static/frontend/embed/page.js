/** The table in another site's frame. Its player is a token in the frame's own storage. */
/** @import {Opener} from "../sync/session.js" */
import { isSameMode, rulesetOf } from "../engine/ruleset.js";
import { SOLVER_DEADLINE_MS, Unreachable, unless } from "../sync/http.js";
import { withStorage } from "../sync/store.js";
import { connectEmbedData } from "./own-data.js";
import { GameScreen } from "../table/game-screen.js";
import { find, setAttributes } from "../ui/dom.js";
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
/** Tokens that the server did not know. It may have been on the wrong database. */
const OTHER_TOKENS_KEY = `solitaire-embed-other-tokens${suffix}`;
const MAX_OTHER_TOKENS = 8;

let token = "";
/** The player is being erased. No new one is to be made before the page starts afresh. */
let isErasing = false;
const api = browserApi(() => ({ Authorization: `Bearer ${token}` }), "omit");

/** @type {Opener} */
const opener = (body) =>
  inTurn("solitaire-embed", async () => {
    if (isErasing) throw new Unreachable();
    const open = () => api.call("POST", "session/", { ...body, expires: true });
    const stored = (/** @type {string} */ key) => withStorage(() => localStorage.getItem(key));
    const all = [stored(TOKEN_KEY) ?? token, ...(stored(OTHER_TOKENS_KEY)?.split(" ") ?? [])];
    const known = all.filter((each) => /^[\w-]+$/.test(each));
    let session = null;
    for (token of known) if ((session = await unless(401, open()))) break;
    if (!session) {
      token = "";
      ({ token } = await api.call("POST", "players/", {}));
    }
    const others = known.filter((each) => each !== token);
    if (others.length > MAX_OTHER_TOKENS) others.splice(MAX_OTHER_TOKENS / 2, 1);
    withStorage(() => {
      localStorage.setItem(TOKEN_KEY, token);
      if (others.length) localStorage.setItem(OTHER_TOKENS_KEY, others.join(" "));
    });
    return session ?? open();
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
await gameScreen.begin({ draw, passes, kind: "random" });
// No link deals here, so the game on the table is in the mode that the host or the player chose.
if (!isSameMode(table.game, /** @type {any} */ (options.values)))
  options.change(rulesetOf(table.game));
connectEmbedData(live, async () => {
  isErasing = true;
  try {
    await unless(401, api.call("DELETE", "me/", undefined, SOLVER_DEADLINE_MS));
  } catch (error) {
    isErasing = false;
    throw error;
  }
  withStorage(() => localStorage.removeItem(TOKEN_KEY));
  live.sender.lazy = true;
  store.erase();
  location.reload();
});
new IntersectionObserver((entries) =>
  gameScreen.setInView(Boolean(entries.at(-1)?.isIntersecting)),
).observe(table.root);
// The host's theme stands in for "Automatic", so a player's own choice still wins.
options.watch(
  () => options.values.theme === "system" && setAttributes(page, { "data-theme": hostsTheme }),
);

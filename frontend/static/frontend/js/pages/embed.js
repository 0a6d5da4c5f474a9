/** The table in another site's frame. Its player is a token in the frame's own storage. */
import { find, setAttributes } from "../ui/dom.js";
import { gettext, inLanguage } from "../ui/i18n.js";
import { Api, Refused } from "../sync/http.js";
import { say, showConnection } from "../ui/notices.js";
import { inTurn, startSession } from "../ui/session.js";
import { GameScreen } from "../table/game-screen.js";
import { withStorage } from "../sync/storage.js";

const TOKEN_KEY = "solitaire-embed-token";

const page = document.documentElement;
const hostsTheme = page.dataset.theme ?? "system";
const { firstDraw } = find(".table").dataset;
const deal = firstDraw ? { draw: Number(firstDraw) } : {};

let token = "";
const api = new Api(
  () => ({ Authorization: `Bearer ${token}`, ...inLanguage }),
  showConnection,
  "omit",
);
addEventListener("online", () => api.wake());

async function open() {
  token = withStorage(() => localStorage.getItem(TOKEN_KEY)) ?? "";
  try {
    if (/^[\w-]+$/.test(token)) return await startSession(api, deal);
  } catch (error) {
    if (!(error instanceof Refused && error.status === 401)) throw error;
  }
  token = "";
  ({ token } = await api.retry("POST", "players/", {}));
  withStorage(() => localStorage.setItem(TOKEN_KEY, token));
  return startSession(api, deal);
}

const session = await inTurn("solitaire-embed", open).catch((error) => {
  find('[data-cover="loading"] p').textContent = error.message;
  throw error;
});

const gameScreen = new GameScreen(api, session);
const { options, dealing } = gameScreen;
// The host's theme stands in for "Automatic", so a player's own choice still wins.
options.watch(
  () => options.values.theme === "system" && setAttributes(page, { "data-theme": hostsTheme }),
);
gameScreen.begin("solitaire-embed-unsent", token);
const { game } = session;
if (deal.draw && deal.draw !== game.draw && !game.started) await dealing.offer(deal);
if (withStorage(() => localStorage.getItem(TOKEN_KEY)) !== token)
  say(gettext("Your browser blocks storage here, so this game lasts only until you leave."));

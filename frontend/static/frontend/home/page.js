/** The front page. */
import { keepLinksCurrent } from "./deal-links.js";
import { GameScreen } from "../table/game-screen.js";
import { wanted, welcome } from "./start-link.js";
import { offerWaysBack } from "./ways-back.js";
import { showNews } from "../ui/menu.js";
import { lookForRelease, workOffline } from "../ui/offline.js";
import { OLD_OUTBOX_KEY, cookieApi, cookieOpener, openStore } from "../ui/session.js";

const api = cookieApi();
const gameScreen = new GameScreen({
  store: await openStore(),
  api,
  opener: cookieOpener(api),
  oldOutbox: OLD_OUTBOX_KEY,
  onReturn: lookForRelease,
});
const { table } = gameScreen;
keepLinksCurrent(table);
offerWaysBack(gameScreen);
table.on("sync", () => showNews(table.live.store.saved.news ?? 0));
gameScreen.dealing.keepReserve();
table.awaitDeal(new URLSearchParams(location.search).has("challenge"));
const modeName = table.root.dataset.landing ?? "";
const landing = modeName ? await import("./landing.js") : null;
const isNew = await gameScreen.begin(landing?.takeMode(gameScreen, modeName) ?? wanted);
workOffline();
// The game can be played without the rest, as it must be if the network goes just now.
const rest = import("./rest.js").then(
  ({ connectRest }) => connectRest(gameScreen),
  () => table.awaitDeal(false),
);
void rest.then(() => delete table.root.dataset.partial);
await welcome(gameScreen, isNew);
await landing?.offerMode(gameScreen, isNew);

/** The front page. */
import { enter, followRaces } from "../challenge/race.js";
import { keepLinksCurrent } from "./deal-links.js";
import { offerEmbedCode } from "./embed-code.js";
import { GameScreen } from "../table/game-screen.js";
import { offerNextSteps } from "./next-step.js";
import { connectPhotoField } from "./photo-field.js";
import { offerRecovery } from "./recovery-offer.js";
import { wanted, welcome } from "./start-link.js";
import { connectDealField } from "./typed-deal.js";
import { offerWaysBack } from "./ways-back.js";
import { showNews } from "../ui/menu.js";
import { lookForRelease, workOffline } from "../ui/offline.js";
import { OLD_OUTBOX_KEY, cookieApi, cookieOpener, openStore } from "../ui/session.js";

offerEmbedCode();
connectPhotoField();
const api = cookieApi();
const gameScreen = new GameScreen({
  store: await openStore(),
  api,
  opener: cookieOpener(api),
  oldOutbox: OLD_OUTBOX_KEY,
  onReturn: lookForRelease,
});
keepLinksCurrent(gameScreen.table);
connectDealField(gameScreen.table);
offerNextSteps(gameScreen);
offerRecovery(gameScreen.table);
offerWaysBack(gameScreen);
followRaces(gameScreen);
gameScreen.table.on("sync", () => showNews(gameScreen.live.store.saved.news ?? 0));
gameScreen.dealing.keepReserve();
const isNew = await gameScreen.begin(wanted);
workOffline();
await welcome(gameScreen, isNew);
const challenge = new URLSearchParams(location.search).get("challenge");
if (challenge) await enter(gameScreen, challenge);

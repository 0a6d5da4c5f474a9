/** The lesson's page. Its practice table is apart from the saved game. */
import { startAnimations } from "./animations.js";
import { Practice } from "./practice.js";
import { showProgress } from "./progress.js";
import { fetchSolved, holdARound } from "../sync/practice.js";
import { reportFaults } from "../ui/notices.js";
import { workOffline } from "../ui/offline.js";
import { cookieApi, openStore, sendUnsentPlay } from "../ui/session.js";

reportFaults();
startAnimations();
new Practice();
workOffline();
const [api, store] = [cookieApi(), await openStore()];
store.onChange(() => showProgress(store.saved));
showProgress(store.saved);
await sendUnsentPlay(store, api);
if (store.saved.device) await fetchSolved(store, api);
await holdARound(store, api);

/** The lesson's page. It never opens a session, so it cannot touch the saved game. */
import { startAnimations } from "../lesson/animations.js";
import { Practice } from "../lesson/practice.js";
import { showProgress } from "../lesson/progress.js";
import { fetchSolved } from "../sync/drills.js";
import { reportFaults } from "../ui/notices.js";
import { workOffline } from "../ui/offline.js";
import { cookieApi, openStore } from "../ui/session.js";

reportFaults();
startAnimations();
new Practice();
workOffline();
const store = await openStore();
store.onChange(() => showProgress(store.saved));
showProgress(store.saved);
if (store.saved.device) await fetchSolved(store, cookieApi());

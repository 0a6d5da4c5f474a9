/** Devices, tokens, and taking or erasing everything. */
import { showKeptGames } from "./kept-games.js";
import { connectYourData } from "./your-data.js";
import { connectCodeField } from "../ui/code-field.js";
import { find, reloadOnReturn } from "../ui/dom.js";
import { reportFaults } from "../ui/notices.js";
import { cookieApi, openStore, orNobody, untilSent } from "../ui/session.js";

reportFaults();
reloadOnReturn();
connectCodeField();
find('[data-when="joined"]').hidden = location.search !== "?joined";
const [api, store] = [cookieApi(), await openStore()];
await untilSent(store, api);
await connectYourData(api, store, Boolean(await orNobody(api.retry("GET", "me/"))));
showKeptGames(api, store);
find("main").dataset.status = "ready";
// What was filled in above has moved the place that a link pointed to.
document.getElementById(location.hash.slice(1))?.scrollIntoView();
if (location.hash === "#api") find('[data-action="token"]').focus();
if (location.hash === "#code") find("#code input").focus();

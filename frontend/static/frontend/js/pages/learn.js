/** The lesson's page. It never opens a session, so it cannot touch the saved game. */
import { Api } from "../sync/http.js";
import { inLanguage } from "../ui/i18n.js";
import { startAnimations } from "../lesson/animations.js";
import { reportFaults, showConnection } from "../ui/notices.js";
import { Practice } from "../lesson/practice.js";

reportFaults();
startAnimations();
const api = new Api(() => inLanguage, showConnection);
new Practice(api, await api.retry("POST", "practice/", {}));

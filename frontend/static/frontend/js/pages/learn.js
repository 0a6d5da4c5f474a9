/** The lesson's page. It never opens a session, so it cannot touch the saved game. */
import { startAnimations } from "../lesson/animations.js";
import { Practice } from "../lesson/practice.js";
import { reportFaults } from "../ui/notices.js";
import { workOffline } from "../ui/offline.js";

reportFaults();
startAnimations();
new Practice();
workOffline();

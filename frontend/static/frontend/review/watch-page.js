/** Another entrant's ended game in a challenge, played back. */
import { nameOf, resultOf } from "../challenge/entries.js";
import { deal } from "../engine/deal.js";
import { ReviewScreen } from "./screen.js";
import { Refused } from "../sync/http.js";
import { find, setText } from "../ui/dom.js";
import { reportFaults } from "../ui/notices.js";
import { cookieApi, openStore, untilSent } from "../ui/session.js";

reportFaults();
const [root, api] = [find(".table"), cookieApi()];
await untilSent(await openStore(), api);
const path = `challenges/${root.dataset.challenge}/`;
try {
  const [watched, { entries }] = await Promise.all([
    api.retry("GET", `${path}entries/${root.dataset.entry}/replay/`),
    api.retry("GET", path),
  ]);
  const entry = entries.find((/** @type {{id: string}} */ { id }) => id === root.dataset.entry);
  setText(find('[data-review="verdict"]'), `${nameOf(entry)} · ${resultOf(entry)}`);
  new ReviewScreen(deal(watched.deck.split(" "), watched), watched.moves).replay.play();
  root.dataset.status = "review";
} catch (error) {
  if (!(error instanceof Refused)) throw error;
  setText(find('[data-cover="loading"] p'), error.message);
}

/** The front page. */
import { find } from "../ui/dom.js";
import { gettext } from "../ui/i18n.js";
import { Refused } from "../sync/http.js";
import { wanted, welcome } from "../table/start-link.js";
import { keepLinksCurrent } from "../table/deal-links.js";
import { offerEmbedCode } from "../table/embed-code.js";
import { showConnection } from "../ui/notices.js";
import { cookieApi, inTurn, startSession } from "../ui/session.js";
import { GameScreen } from "../table/game-screen.js";

offerEmbedCode();
const api = cookieApi(showConnection);
const session = await inTurn("solitaire-session", () => startSession(api, wanted ?? {})).catch(
  (error) => {
    const noCookie = error instanceof Refused && [401, 403].includes(error.status);
    find('[data-cover="loading"] p').textContent = noCookie
      ? gettext(
          "The game needs a cookie to keep your place. Allow cookies for this site, then reload.",
        )
      : error.message;
    throw error;
  },
);

const gameScreen = new GameScreen(api, session);
keepLinksCurrent(gameScreen.table);
gameScreen.begin("solitaire-unsent");
welcome(gameScreen.table, gameScreen.dealing, session.isNew);

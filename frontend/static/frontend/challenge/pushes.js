/** The one socket of a page that has no game on it, by which its player is called to a race. */
import { isAtStake } from "../sync/saved-game.js";
import { listen } from "../sync/socket.js";
import { withStorage } from "../sync/store.js";
import { showNews } from "../ui/menu.js";
import { call } from "./call.js";
import { askForNews, noteNews } from "./news.js";

/** @type {{heard: (message: any) => void, dropped: () => void, back: () => void}} */
const NOBODY = { heard: () => {}, dropped: () => {}, back: () => {} };

let page = NOBODY;
/** @type {"unopened" | "down" | "up"} */
let state = "unopened";
export const saved = () => withStorage(() => JSON.parse(localStorage["solitaire-saved"]));

/** @param {typeof NOBODY} [listener] That of a challenge's own page, which also sees to the dot. */
export function listenForCalls(listener) {
  page = listener ?? page;
  if (state === "up") page.heard({});
  if (state !== "unopened") return;
  state = "down";
  call.gameAtStake = () => {
    const game = saved()?.games.at(-1);
    return game && isAtStake(game) ? game.id : "";
  };
  const showsDot = !document.querySelector(".challenge");
  if (showsDot && saved()?.name) void askForNews(showNews);
  listen(location.origin, undefined, {
    heard(message) {
      state = "up";
      call.hear(message);
      if (showsDot) noteNews(message, showNews);
      page.heard(message);
    },
    dropped() {
      state = "down";
      page.dropped();
    },
    back: () => page.back(),
  });
}

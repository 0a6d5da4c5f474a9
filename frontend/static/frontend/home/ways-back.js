/** After a browser has had to start afresh: the way to a recovery link, and the games that it kept. */
/** @import {GameScreen} from "../table/game-screen.js" */
import { addToPlayer, gamesIn, onOffer } from "../sync/set-aside.js";
import { find, setText } from "../ui/dom.js";
import { addGamesLabel } from "../ui/names.js";

/** @param {GameScreen} gameScreen */
export function offerWaysBack(gameScreen) {
  const { table, live } = gameScreen;
  const [ways, add] = [find("[data-ways-back]"), find('[data-action="add-games"]')];
  const unanswered = () => onOffer(live.store.saved).filter(({ answer }) => !answer);
  let isCutOff = false;

  function show() {
    const count = unanswered().flatMap(gamesIn).length;
    isCutOff &&= !table.game.startedAt;
    ways.hidden = Boolean(table.game.startedAt) || !(count || isCutOff);
    add.hidden = !count;
    setText(add, addGamesLabel(count));
  }

  /** @param {boolean} adds */
  const answer = (adds) => () => {
    const devices = unanswered().map(({ device }) => device);
    isCutOff = false;
    live.store.update((saved) => {
      for (const held of saved.setAside.filter(({ device }) => devices.includes(device)))
        if (adds) addToPlayer(saved, held.device);
        else held.answer = "declined";
    });
    table.clearAdvice();
    show();
    void live.sender.flush();
  };

  add.onclick = answer(true);
  find('[data-action="not-now"]').onclick = answer(false);
  gameScreen.onNotice = (notice) => {
    isCutOff ||= notice === "lost";
    show();
  };
  table.on("sync", show);
}

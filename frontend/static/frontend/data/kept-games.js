/** The games that this browser holds and its player does not have: to add, or to download. */
/** @import {Api} from "../sync/http.js" */
/** @import {SavedGame} from "../sync/saved-game.js" */
/** @import {Store} from "../sync/store.js" */
import { countsOf, isOver, originOf, played } from "../sync/saved-game.js";
import { addToPlayer, gamesIn, onOffer } from "../sync/set-aside.js";
import { onPress } from "../ui/buttons.js";
import { find, make, setText } from "../ui/dom.js";
import { download } from "../ui/download.js";
import { formatMoment, gettext } from "../ui/i18n.js";
import { addGamesLabel, modeName } from "../ui/names.js";
import { senderFor } from "../ui/session.js";

/** @param {number | null} time */
const written = (time) => (time === null ? null : new Date(time).toISOString());

/** As a download has it, so that the file can be loaded. @param {SavedGame} game */
function exported(game) {
  const { draw, passes, kind, deal, date, deck, status, assisted } = game;
  return {
    ...{ id: originOf(game), draw, passes, kind, deal, date, deck, status, assisted },
    ...countsOf(game),
    moves: played(game),
    redo: game.line.slice(game.cursor),
    elapsed_ms: Math.round(game.elapsed),
    dealt_at: written(game.dealtAt),
    started_at: written(game.startedAt),
    ended_at: isOver(game) ? written(game.endedAt ?? game.startedAt) : null,
  };
}

/** @param {Api} api @param {Store} store */
export function showKeptGames(api, store) {
  const add = find('[data-action="add-games"]');
  const earlier = () => onOffer(store.saved).flatMap(gamesIn);

  function show() {
    const [{ refused }, count] = [store.saved, earlier().length];
    find("[data-kept]").hidden = !count && !refused.length;
    add.hidden = find('[data-kept="earlier"]').hidden = !count;
    setText(add, addGamesLabel(count));
    const lines = refused.map(({ game, reason }) =>
      gettext("%(mode)s, %(date)s, which the server refused: %(reason)s", {
        mode: modeName(game),
        date: formatMoment(new Date(game.dealtAt).toISOString()),
        reason,
      }),
    );
    find('[data-list="refused"]').replaceChildren(...lines.map((line) => make("li", {}, line)));
  }

  onPress(add, async () => {
    store.update((saved) => onOffer(saved).forEach(({ device }) => addToPlayer(saved, device)));
    if (await senderFor(store, api).flush()) location.reload();
  });
  find('[data-action="download-kept"]').onclick = () => {
    const games = [...earlier(), ...store.saved.refused.map(({ game }) => game)].map(exported);
    download("solitaire-kept.json", JSON.stringify({ games }));
  };
  store.onChange(show);
  show();
}

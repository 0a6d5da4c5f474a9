/** The page that a device link or a recovery link opens. Nothing happens until Join is pressed. */
import { Refused, unless } from "../sync/http.js";
import { randomId } from "../sync/ids.js";
import { isOver } from "../sync/saved-game.js";
import { codeIn, connectCodeField } from "../ui/code-field.js";
import { find, findAll, setText } from "../ui/dom.js";
import { gettext, ngettext, pagePath } from "../ui/i18n.js";
import { modeName } from "../ui/names.js";
import {
  SESSION_LOCK,
  cookieApi,
  inTurn,
  openStore,
  orNobody,
  sendUnsentPlay,
} from "../ui/session.js";

const api = cookieApi();
const button = find('[data-action="join"]');
const [keep, leave] = /** @type {HTMLInputElement[]} */ (findAll('[name="keep"]'));
const BAD_CODE = gettext("This link is unknown, used up or expired. Make a new one.");
const FAILED = gettext(
  "That did not work. Check your connection and that cookies are allowed, then try again.",
);

/** @param {string} text @param {boolean} canJoin */
function show(text, canJoin) {
  setText(find(".problem"), text);
  button.hidden = !canJoin;
  find("[data-code-field]").hidden = canJoin;
  find("main").dataset.status = "ready";
}

/** Name the games at stake. The one with more moves is chosen at first.
 * @param {{draw: number, moves: number}} here @param {{draw: number, moves: number} | null} there */
function offerChoice(here, there) {
  const [onThis, onOther] = findAll('[data-join="game"] span');
  setText(
    onThis,
    ngettext(
      "This device’s game: %(mode)s, %(count)s move",
      "This device’s game: %(mode)s, %(count)s moves",
      here.moves,
      { mode: modeName(here) },
    ),
  );
  setText(
    onOther,
    there
      ? ngettext(
          "The other device’s game: %(mode)s, %(count)s move",
          "The other device’s game: %(mode)s, %(count)s moves",
          there.moves,
          { mode: modeName(there) },
        )
      : gettext("The other device’s table, which has no game under way"),
  );
  (there && there.moves >= here.moves ? leave : keep).checked = true;
}

async function readLink() {
  const code = codeIn(location.hash);
  if (!code)
    return show(
      gettext("This link is incomplete. Copy all of it, including the part after #."),
      false,
    );
  await sendUnsentPlay(await openStore(), api);
  const link = await unless(400, api.retry("POST", "me/join/preview/", { code }));
  if (!link) return show(BAD_CODE, false);
  const game = await orNobody(unless(404, api.retry("GET", "games/current/")));
  const devices = await orNobody(api.retry("GET", "me/devices/"));
  const isAtStake = !link.own && game?.started && !isOver(game);
  find('[data-join="game"]').hidden = !isAtStake;
  if (isAtStake) offerChoice(game, link.game);
  find('[data-join="recovery"]').hidden =
    link.own ||
    !devices?.results.some((/** @type {{kind: string}} */ { kind }) => kind === "recovery");
  show("", true);
}

button.onclick = async () => {
  button.hidden = true;
  const body = { code: codeIn(location.hash), keep_game: keep.checked, request_id: randomId() };
  try {
    // Another tab must not open a session while this one's key is being changed.
    await inTurn(SESSION_LOCK, async () => {
      await api.retry("POST", "session/", {});
      await api.retry("POST", "me/join/", body);
    });
    // Which also takes the code out of this tab's history.
    location.replace(pagePath(find('[data-join="recovery"]').hidden ? "" : "data/?joined"));
  } catch (error) {
    if (error instanceof Refused && error.status === 400) show(BAD_CODE, false);
    else show(FAILED, true);
  }
};

const start = () => readLink().catch(() => show(FAILED, false));
connectCodeField();
addEventListener("hashchange", start);
await start();

/** The page that a device link or a recovery link opens. Nothing happens until Join is pressed. */
/** @import {GameInPlay, Preview} from "../sync/joining.js" */
import { Refused } from "../sync/http.js";
import { join, previewJoin } from "../sync/joining.js";
import { onPress } from "../ui/buttons.js";
import { codeIn, connectCodeField } from "../ui/code-field.js";
import { find, findAll, setText } from "../ui/dom.js";
import { gettext, ngettext, pagePath } from "../ui/i18n.js";
import { modeName, thisDevicesGame } from "../ui/names.js";
import {
  SESSION_LOCK,
  cookieApi,
  inTurn,
  openStore,
  orNobody,
  senderFor,
  untilSent,
} from "../ui/session.js";

const [api, store] = [cookieApi(), await openStore()];
const button = find('[data-action="join"]');
const [keep, leave] = /** @type {HTMLInputElement[]} */ (findAll('[name="keep"]'));
const [alone, along] = /** @type {HTMLInputElement[]} */ (findAll('[name="merge"]'));
/** @param {string} name */
const part = (name) => find(`[data-join="${name}"]`);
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
 * @param {GameInPlay} here @param {GameInPlay | null} there */
function offerChoice(here, there) {
  const [onThis, onOther] = findAll('[data-join="game"] span');
  setText(onThis, thisDevicesGame(here));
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
  const [hereTry, thereTry] = findAll('[data-join="game"] small');
  [hereTry.hidden, thereTry.hidden] = [!here.in_challenge, !there?.in_challenge];
  (there && there.moves >= here.moves ? leave : keep).checked = true;
}

/** @param {Preview} link @param {{kind: string, current: boolean}[]} devices */
function showTerms({ own, here, there }, devices) {
  const others = own ? [] : devices.filter(({ current }) => !current);
  part("merge").hidden = !others.length;
  (others.length ? alone : along).checked = true;
  keep.checked = false;
  if (here) offerChoice(here, there);
  part("merge").onchange = () => {
    part("game").hidden = !here || !along.checked;
    part("together").hidden = !along.checked;
    part("recovery").hidden = !along.checked || !others.some(({ kind }) => kind === "recovery");
  };
  part("merge").dispatchEvent(new Event("change"));
}

async function readLink() {
  const code = codeIn(location.hash);
  if (!code)
    return show(
      gettext("This link is incomplete. Copy all of it, including the part after #."),
      false,
    );
  await untilSent(store, api);
  const devices = await orNobody(api.retry("GET", "me/devices/"));
  if (devices) await senderFor(store, api).checkIn(); // for the game in play, wherever it was dealt
  const link = await previewJoin(store, api, code);
  if (!link) return show(BAD_CODE, false);
  showTerms(link, devices?.results ?? []);
  show("", true);
}

onPress(button, async () => {
  const terms = { code: codeIn(location.hash), merge: along.checked, keep_game: keep.checked };
  try {
    // Another tab must not open a session while this one's key is being changed.
    await inTurn(SESSION_LOCK, () => join(store, api, terms));
    button.hidden = true;
    // Which also takes the code out of this tab's history.
    location.replace(pagePath(part("recovery").hidden ? "" : "data/?joined"));
  } catch (error) {
    if (error instanceof Refused && error.status === 400) show(BAD_CODE, false);
    else show(FAILED, true);
  }
});

const start = () => readLink().catch(() => show(FAILED, false));
connectCodeField();
addEventListener("hashchange", start);
await start();

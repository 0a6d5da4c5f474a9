/** The New game panel: draw, difficulty, scoring and passes. */
/** @import {Dealing} from "./dealing.js" */
import { vegasPasses } from "../engine/ruleset.js";
import { ask, dialog } from "../ui/dialogs.js";
import { find, findAll, setAttributes, setText } from "../ui/dom.js";
import { gettext } from "../ui/i18n.js";
import { LEVEL_NAMES, modeName } from "../ui/names.js";

/** @param {Record<string, any>} options @returns {string} */
const difficultyOf = ({ level, winnable }) => level ?? (winnable ? "winnable" : "random");

/** @param {Dealing} dealing */
export function connectNewGame(dealing) {
  const { table, options } = dealing;
  const box = dialog("new-game");
  const form = /** @type {HTMLFormElement} */ (find("form", box));
  /** @param {string} name */
  const group = (name) => /** @type {RadioNodeList} */ (form.elements.namedItem(name));
  const read = () => Object.fromEntries(new FormData(form));
  /** @type {ReturnType<typeof read>} */
  let before = {};
  let wasVegas = false;

  /** Scoring only changes what is shown, so it alone needs no new deal. */
  function keepsGame() {
    const now = read();
    return (
      Object.keys(now)
        .filter((name) => now[name] !== before[name])
        .join() === "scoring"
    );
  }

  function show() {
    setText(find('[value="deal"]', box), keepsGame() ? gettext("Done") : gettext("New game"));
    for (const note of findAll("[data-about]", box))
      note.hidden = !Object.values(read()).includes(note.dataset.about ?? "");
  }

  form.onchange = ({ target }) => {
    const { name } = /** @type {HTMLInputElement} */ (target);
    const isVegas = group("scoring").value === "vegas";
    if (isVegas && ["draw", "scoring"].includes(name))
      group("passes").value = String(vegasPasses(Number(group("draw").value)));
    else if (wasVegas && name === "scoring") group("passes").value = "0";
    wasVegas = isVegas;
    show();
  };

  find("header button", box).onclick = () => box.close();
  const opener = find('[data-action="new-game"]');
  opener.onclick = async () => {
    const { values } = options;
    const usual = {
      draw: table.game.draw,
      difficulty: difficultyOf(values),
      scoring: values.scoring,
      passes: table.game.passes ?? 0,
    };
    for (const [name, value] of Object.entries(usual)) group(name).value = String(value);
    before = read();
    wasVegas = values.scoring === "vegas";
    find('[value="restart"]', box).hidden = !table.game.startedAt;
    show();
    const choice = await ask("new-game");
    if (choice === "restart") return dealing.offerRestart();
    if (!choice) return;
    const { draw, difficulty, scoring, passes } = read();
    if (keepsGame()) {
      // The game may be a link's, so the player's own mode changes only by Vegas's limit.
      const limit = values.scoring === "vegas" ? null : values.passes;
      return options.change({
        scoring,
        passes: scoring === "vegas" ? vegasPasses(values.draw) : limit,
      });
    }
    await dealing.offerWith({
      draw: Number(draw),
      passes: Number(passes) || null,
      winnable: difficulty !== "random",
      level: String(difficulty) in LEVEL_NAMES ? difficulty : null,
      scoring,
    });
  };
  options.watch(() => {
    const mode = modeName({ draw: options.values.draw });
    const label = gettext("%(mode)s: choose the kind of game", { mode });
    setText(find("span", opener), mode);
    setAttributes(opener, { "aria-label": label, title: label });
  });
}

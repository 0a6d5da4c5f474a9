/** Roles and names, so that the table that is seen is also the one that is heard. */
/** @import {View} from "./piles.js" */
/** @import {Renderer} from "./render.js" */
import { find, setAttributes } from "../ui/dom.js";
import { gettext, ngettext } from "../ui/i18n.js";
import { CARD_NAMES, pileName } from "../ui/names.js";
import { COLUMNS, PILES } from "./piles.js";

/** @param {Renderer} renderer @param {View} view @param {boolean} playable */
export function label(renderer, view, playable) {
  const control = playable ? "button" : "img";
  for (const pile of PILES) {
    const spotShows = pile === "stock" || !view.piles[pile].at(-1);
    describe(find(".spot", renderer.piles[pile]), spotShows ? control : null, spotName(pile, view));
  }
  for (const { slot, card, pile, index } of renderer.pieces) {
    const above = (view.piles[pile]?.length ?? 0) - index - 1;
    const free = COLUMNS.includes(pile) || above === 0;
    const fanned = pile === "waste" && above < view.draw;
    if (!card || !(free || fanned)) describe(slot, null, "");
    else {
      const values = {
        card: CARD_NAMES[card],
        pile: above ? pileName(pile) : placeOfTop(pile, view),
      };
      describe(
        slot,
        free ? control : "img",
        above
          ? gettext("%(card)s, %(pile)s, covered", values)
          : gettext("%(card)s, %(pile)s", values),
      );
    }
  }
}

/** Tab stops at a pile's top card, so that one says what lies face down. The pile itself has no
 * name, or it would be heard twice. @param {string} pile @param {View} view */
function placeOfTop(pile, { piles }) {
  const count = piles[pile].filter((card) => !card).length;
  const values = { pile: pileName(pile) };
  if (!count) return values.pile;
  return ngettext(
    "%(pile)s, %(count)s card face down",
    "%(pile)s, %(count)s cards face down",
    count,
    values,
  );
}

/** @param {HTMLElement} element @param {string | null} role Null hides it. @param {string} name */
function describe(element, role, name) {
  setAttributes(element, { role, "aria-label": role && name, "aria-hidden": role ? null : "true" });
}

/** @param {string} pile @param {View} view */
function spotName(pile, view) {
  if (pile !== "stock") return view.piles[pile].length ? pileName(pile) : emptyName(pile);
  const { pass = 1, passes } = view;
  const stock = stockName(view);
  return passes
    ? gettext("%(stock)s, pass %(pass)s of %(passes)s", { stock, pass, passes })
    : stock;
}

/** @param {string} pile */
const emptyName = (pile) => gettext("%(pile)s, empty", { pile: pileName(pile) });

/** @param {View} view */
function stockName({ piles: { stock, waste }, pass, passes }) {
  if (stock.length)
    return ngettext("stock, %(count)s card", "stock, %(count)s cards", stock.length);
  const canTurn = waste.length && (!passes || pass !== passes);
  return canTurn ? gettext("stock, empty: turn the waste over") : emptyName("stock");
}

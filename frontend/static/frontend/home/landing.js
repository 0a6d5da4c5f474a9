/** The pages for Draw 3 and Vegas. They deal in their own mode, and leave the player's as it is. */
/** @import {GameScreen} from "../table/game-screen.js" */
import { isSameMode, vegasPasses } from "../engine/ruleset.js";
import { wantedBy } from "../table/dealing.js";
import { offerLinked, untilInStep } from "./linked-deal.js";

/** Gives the deal that the page is for. @param {GameScreen} gameScreen @param {string} name */
export function takeMode({ options, live }, name) {
  const { scoring } = options.values;
  const game = live.store.saved.games.at(-1);
  // Vegas has two forms, and someone who is playing either has what they came for.
  const draw = game?.passes === vegasPasses(game?.draw ?? 0) ? game.draw : 3;
  options.ofThisPage =
    name === "vegas"
      ? { draw, passes: vegasPasses(draw), scoring: "vegas" }
      : { draw: 3, passes: null, scoring: scoring === "vegas" ? "none" : scoring };
  return wantedBy(options.values);
}

/** @param {GameScreen} gameScreen @param {boolean} isNew Whether the player had no game. */
export async function offerMode({ options, table, live, dealing }, isNew) {
  const wanted = wantedBy(options.values);
  // A newcomer has no mode but the one that they came for.
  if (isNew) return options.change({ ...options.ofThisPage });
  await untilInStep(live);
  if (isSameMode(table.game, wanted) || (await offerLinked(dealing, wanted))) return;
  options.ofThisPage = {};
  options.change({});
}

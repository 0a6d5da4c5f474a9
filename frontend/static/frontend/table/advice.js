/** Asking the server's solver about the position on the table. */
/** @import {Table} from "./controller.js" */
import { Refused, SOLVER_DEADLINE_MS, Unreachable } from "../sync/http.js";
import { hasMoved } from "./controller.js";

/** The answer, or why there is none. Unsent moves go first.
 * @param {Table} table @param {"hint" | "coach"} adviser
 * @returns {Promise<Record<string, any> | Refused | Unreachable | "outdated">} */
export async function consult({ live }, adviser) {
  const asked = live.game;
  live.sender.lazy = false;
  const isSaved = await live.sender.flush();
  if (hasMoved(live.game, asked)) return "outdated";
  if (!isSaved) return new Unreachable();
  const { id, base } = live.game;
  const answer = await live.api
    .call("POST", `games/${id}/${adviser}/`, { version: base?.version }, SOLVER_DEADLINE_MS)
    .catch((error) => error);
  if (answer instanceof Refused && answer.game) {
    await live.sender.checkIn();
    if (live.game.base?.version !== base?.version) return "outdated";
  }
  return hasMoved(live.game, asked) ? "outdated" : answer;
}

/** Sends the results of drills that the server has yet to hear. */
/** @import {Api} from "./http.js" */
/** @import {Saved} from "./saved.js" */
/** @import {Store} from "./store.js" */
import { unless } from "./http.js";

const MAX_A_REQUEST = 50;

/** @param {Saved} saved */
export const hasUnsentDrills = ({ drills, practice }) =>
  drills.unsent.length + practice.unsentMisses.length > 0;

/** Misses go first, since a drill may have been solved after its miss.
 * @param {Store} store @param {Api} api */
export async function sendDrills(store, api) {
  const { device, drills, practice } = store.saved;
  const [missed] = practice.unsentMisses;
  const solved = missed ? [] : drills.unsent.slice(0, MAX_A_REQUEST);
  const answer = await (missed
    ? unless(404, api.call("POST", `drills/${missed}/result/`, { solved: false }))
    : unless(400, api.call("POST", "drills/", { solved })));
  store.update((saved) => {
    if (saved.device !== device) return;
    saved.practice.unsentMisses = saved.practice.unsentMisses.filter((id) => id !== missed);
    saved.drills.unsent = saved.drills.unsent.filter((id) => !solved.includes(id));
    if (answer) Object.assign(saved.drills, { solved: answer.solved, open: answer.mistakes });
  });
}

/** Which drills are solved: what the server has said, and what it has yet to hear. */
/** @import {Api} from "./http.js" */
/** @import {Saved} from "./saved.js" */
/** @import {Store} from "./store.js" */
import { SOLVER_DEADLINE_MS, ifAnswered, unless } from "./http.js";

const MAX_A_REQUEST = 50;

/** @param {Saved} saved @param {string} id */
export const isSolved = ({ drills }, id) =>
  drills.solved.includes(id) || drills.unsent.includes(id);

/** @param {Saved} saved @param {string} id */
export function solve(saved, id) {
  const { drills } = saved;
  if (isSolved(saved, id)) return;
  drills.unsent.push(id);
  if (drills.mistakes.some((each) => each.id === id)) drills.open = Math.max(drills.open - 1, 0);
  drills.mistakes = drills.mistakes.filter((each) => each.id !== id);
}

/** @param {Store} store @param {Api} api */
export async function sendSolved(store, api) {
  const { device, drills } = store.saved;
  const solved = drills.unsent.slice(0, MAX_A_REQUEST);
  const answer = await unless(400, api.call("POST", "drills/", { solved }));
  store.update((saved) => {
    if (saved.device !== device) return;
    saved.drills.unsent = saved.drills.unsent.filter((id) => !solved.includes(id));
    if (answer) Object.assign(saved.drills, { solved: answer.solved, open: answer.mistakes });
  });
}

/** What other devices have solved. A reader who is no player yet stays none.
 * @param {Store} store @param {Api} api */
export async function fetchSolved(store, api) {
  const { revision } = store.saved;
  const answer = await ifAnswered(api.call("GET", "drills/"));
  store.update((saved) => {
    if (!answer) return;
    // A drill that was sent meanwhile may not be in the answer.
    const since = saved.revision === revision ? [] : saved.drills.solved;
    saved.drills.solved = [...new Set([...answer.solved, ...since])];
    saved.drills.open = answer.mistakes;
    if (!answer.mistakes) saved.drills.mistakes = [];
  });
}

/** They are kept, so that they can be played with no network. @param {Store} store @param {Api} api */
export async function fetchMistakes(store, api) {
  const answer = await ifAnswered(
    api.call("GET", "drills/mistakes/", undefined, SOLVER_DEADLINE_MS),
  );
  store.update((saved) => {
    /** @type {{id: string}[] | undefined} */
    const fetched = answer?.results;
    if (fetched) saved.drills.mistakes = fetched.filter(({ id }) => !isSolved(saved, id));
    if (fetched?.length === 0) saved.drills.open = 0;
  });
}

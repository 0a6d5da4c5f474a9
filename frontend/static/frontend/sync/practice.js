/** What a browser knows of its player's drills, so that they can be done with no network. */
/** @import {Api} from "./http.js" */
/** @import {Saved} from "./saved.js" */
/** @import {Store} from "./store.js" */
import { SOLVER_DEADLINE_MS, ifAnswered } from "./http.js";

/** As the first of the gaps in games/players/practice.py. */
const RETURNS_AFTER_MS = 16 * 3600_000;
const MAX_MISSED = 100;
export const A_ROUND = 5;

/** @param {Saved} saved @param {string} id */
export const isSolved = ({ drills }, id) =>
  drills.solved.includes(id) || drills.unsent.includes(id);

/** Whether its answer has been seen too lately for a try to be a first one.
 * @param {Saved} saved @param {string} id */
export const isJustMissed = ({ practice }, id) =>
  Date.now() < (practice.missed[id] ?? -Infinity) + RETURNS_AFTER_MS;

/** @param {Saved} saved @param {string} id @param {boolean} solved At the first try. */
export function noteResult(saved, id, solved) {
  const { drills, practice } = saved;
  if (practice.round?.drills.some((each) => each.id === id)) practice.round.results[id] ??= solved;
  practice.upcoming = practice.upcoming.filter((each) => each.id !== id);
  if (isJustMissed(saved, id)) return;
  delete practice.missed[id];
  if (!solved) {
    const earlier = Object.entries(practice.missed).slice(1 - MAX_MISSED);
    practice.missed = Object.fromEntries([...earlier, [id, Date.now()]]);
    return void practice.unsentMisses.push(id);
  }
  if (!drills.unsent.includes(id)) drills.unsent.push(id);
  if (drills.mistakes.some((each) => each.id === id)) drills.open = Math.max(drills.open - 1, 0);
  drills.mistakes = drills.mistakes.filter((each) => each.id !== id);
}

/** Five drills: the server's choice as far as it is held, and then what is at hand.
 * @param {Saved} saved @param {{day: string, language: string}} when
 * @param {{id: string}[]} course In the order in which they are to be offered. */
export function beginRound(saved, when, course) {
  const { drills, practice } = saved;
  const before = practice.round?.drills ?? [];
  const due = [...before, ...course].filter(({ id }) => id in practice.missed);
  const fresh = course.filter(({ id }) => !isSolved(saved, id));
  const offered = [...practice.upcoming, ...due, ...drills.mistakes, ...fresh, ...course];
  const usable = offered.filter(({ id }) => !isJustMissed(saved, id));
  const once = new Map([...usable, ...course].map((each) => [each.id, each]));
  practice.round = { ...when, drills: [...once.values()].slice(0, A_ROUND), results: {} };
}

/** Today's round, if it has been begun. @param {Saved} saved @param {{day: string, language: string}} when */
export const roundOf = ({ practice: { round } }, { day, language }) =>
  round?.day === day && round.language === language ? round : null;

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

/** @param {Store} store @param {Api} api */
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

/** @param {Store} store @param {Api} api */
export async function fetchUpcoming(store, api) {
  const { device } = store.saved;
  const answer = device && (await ifAnswered(api.call("GET", "drills/upcoming/")));
  store.update((saved) => {
    if (!answer || saved.device !== device) return;
    const { results, habit, games } = answer;
    const unsent = [...saved.drills.unsent, ...saved.practice.unsentMisses];
    saved.practice.upcoming = results.filter((/** @type {any} */ { id }) => !unsent.includes(id));
    saved.practice.habit = habit && { ...habit, games };
  });
}

/** For a page that leads to the day's practice. @param {Store} store @param {Api} api */
export async function holdARound(store, api) {
  if (store.saved.practice.upcoming.length < A_ROUND) await fetchUpcoming(store, api);
}

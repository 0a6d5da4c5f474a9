/** Finding out whose games this browser holds, before any of them is sent. */
/** @import {Snapshot} from "./http.js" */
/** @import {Options, Saved} from "./saved.js" */
/** @import {Store} from "./store.js" */
import { hasUnsentPlay } from "./outbox.js";
import { nothingSaved, setTime } from "./saved.js";

/**
 * @typedef {object} Session
 * @property {Options} options
 * @property {Snapshot | null} game
 * @property {string} device
 * @property {"same" | "other" | "gone" | null} earlier
 * @property {string} earliest
 * @property {string} now
 * @property {number} news
 *
 * @typedef {(device: string | null) => Promise<Session>} Opener Makes the player if there is none.
 */

/** @param {Store} store @param {Opener} open @returns {Promise<Session>} */
export async function openSession(store, open) {
  store.refresh();
  const asked = store.saved.device;
  const session = await open(asked);
  store.update((saved) => {
    // Otherwise another tab has settled it meanwhile.
    if (saved.device === asked && asked && session.earlier !== "same")
      changePlayer(saved, session.earlier === "other");
    saved.device = session.device;
    saved.options = session.options;
    saved.news = session.news;
    saved.time.earliest = Date.parse(session.earliest) + 1;
    setTime(saved, session.now);
  });
  for (const { device } of store.saved.setAside) {
    const { earlier } = await open(device);
    if (earlier !== "other") store.update((saved) => takeBack(saved, device, earlier === "same"));
  }
  return session;
}

/** @param {Saved} saved @param {boolean} mayReturn Whether the earlier player still exists. */
function changePlayer(saved, mayReturn) {
  const { device, games, setAside, epoch, revision, writes } = saved;
  if (device && mayReturn && hasUnsentPlay(saved)) setAside.push({ device, games });
  Object.assign(saved, nothingSaved(), { setAside, epoch, revision, writes });
}

/** @param {Saved} saved @param {string} device @param {boolean} returned Else they were erased. */
function takeBack(saved, device, returned) {
  const entry = saved.setAside.find((each) => each.device === device);
  if (!entry || (returned && hasUnsentPlay(saved))) return;
  if (returned) Object.assign(saved, { games: entry.games, conflict: null });
  saved.setAside = saved.setAside.filter((each) => each !== entry);
}

/** Finding out whose games this browser holds, before any of them is sent. */
/** @import {Snapshot} from "./http.js" */
/** @import {Options, Saved} from "./saved.js" */
/** @import {SetAside} from "./set-aside.js" */
/** @import {Store} from "./store.js" */
import { lostSince, sendAgain } from "./recent.js";
import { setTime } from "./saved.js";
import { setAside, takeBack } from "./set-aside.js";

const MAX_HELD = 50;

/**
 * @typedef {{device: string, owner: "same" | "other" | "erased" | "unknown", reports: number[]}} Held
 *
 * @typedef {object} Session
 * @property {Options} options
 * @property {Snapshot | null} game
 * @property {string} device
 * @property {"same" | "other" | "gone" | null} earlier
 * @property {string} database
 * @property {Held[]} held
 * @property {string} now
 * @property {number} news
 *
 * @typedef {(body: {device: string | null, held: string[]}) => Promise<Session>} Opener Makes the player if there is none.
 */

/** Every credential that this browser holds games under. @param {Saved} saved */
export const devicesOf = (saved) =>
  [...saved.setAside, saved].flatMap(({ device }) => device || []).slice(-MAX_HELD);

/** @param {Store} store @param {Opener} open @returns {Promise<Session>} */
export async function openSession(store, open) {
  store.refresh();
  const { device: asked, reportedAt } = store.saved;
  const session = await open({ device: asked, held: devicesOf(store.saved) });
  const fates = new Map(session.held.map((each) => [each.device, each]));
  store.update((saved) => {
    // Another tab has settled it meanwhile. If this answer is the later one, a report will tell.
    if (saved.device && saved.device !== asked) return;
    const fate = fates.get(saved.device ?? "");
    const since = fate ? lostSince(reportedAt, fate.reports) : null;
    if (fate && fate.device !== session.device) changePlayer(saved, fate, session);
    else if (since !== null && saved.reportedAt === reportedAt) {
      sendAgain(saved, since);
      Object.assign(saved, { reportedAt: since, conflict: null });
    }
    const { device, database, options, news } = session;
    Object.assign(saved, { device, database, options, news });
    setTime(saved, session.now);
    saved.setAside = saved.setAside.filter((each) => fates.get(each.device)?.owner !== "erased");
    for (const each of saved.setAside) markIfBack(each, fates.get(each.device), database);
    if (!saved.games.length) takeBack(saved);
  });
  return session;
}

/** @param {Saved} saved @param {Held} fate @param {Session} session */
function changePlayer(saved, { owner }, { earlier }) {
  const { leaving } = saved;
  setAside(saved, owner === "erased");
  if (leaving) saved.notice = "moved";
  else if (owner === "unknown") saved.notice = "unknown";
  else if (owner !== "same") saved.notice = earlier === "other" ? "lost" : "erased";
}

/** A credential that its own database does not know is newer than a backup that has been restored.
 * @param {SetAside} held @param {Held | undefined} fate @param {string} database */
function markIfBack(held, fate, database) {
  if (!fate) return;
  const { owner, reports } = fate;
  if (owner === "same") held.back = { lostSince: lostSince(held.reportedAt ?? 0, reports) };
  else if (owner === "unknown" && held.database === database && !held.answer)
    held.back = { lostSince: 0 };
  else delete held.back;
}

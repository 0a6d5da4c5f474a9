/** The player's own day: the server's time, in this device's zone. */
/** @import {Saved} from "./saved.js" */
import { serverNow } from "./saved.js";

export const DAY_MS = 86400000;

export const deviceZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone;

/** As YYYY-MM-DD. @param {Saved} saved */
export function today(saved) {
  const now = new Date(serverNow(saved));
  return new Date(now.getTime() - now.getTimezoneOffset() * 60000).toISOString().slice(0, 10);
}

/** @param {string} day */
export const dayAfter = (day) => new Date(Date.parse(day) + DAY_MS).toISOString().slice(0, 10);

/** A day on which the clocks change is shorter or longer. @param {Saved} saved */
export function msToMidnight(saved) {
  const now = serverNow(saved);
  return new Date(now).setHours(24, 0, 0, 0) - now;
}

/** For a query. A name that the server has not confirmed may be unknown there, but an offset never is.
 * @param {Saved} saved */
export function inZone(saved) {
  const east = -new Date(serverNow(saved)).getTimezoneOffset();
  const clock = new Date(Math.abs(east) * 60000).toISOString().slice(11, 16);
  const zone = saved.options.tz === deviceZone() ? deviceZone() : (east < 0 ? "-" : "+") + clock;
  return `tz=${encodeURIComponent(zone)}`;
}

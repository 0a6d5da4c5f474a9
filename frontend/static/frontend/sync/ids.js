/** Random ids and deal numbers. `crypto.randomUUID` exists only over HTTPS. */
import { LAST_DEAL } from "../engine/deal.js";
import { sha256 } from "../engine/sha256.js";

/** A version 4 UUID. */
export const randomId = () =>
  "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replace(/x/g, () =>
    (crypto.getRandomValues(new Uint8Array(1))[0] % 16).toString(16),
  );

/** The same wherever this line of this game is kept apart, as in games/play/copies.py.
 * @param {string} origin @param {string[]} line */
export const sideLineId = (origin, line) =>
  sha256([origin, ...line].join(" ")).replace(
    /(.{8})(.{4})(.{4})(.{4})(.{12}).*/,
    "$1-$2-$3-$4-$5",
  );

export const randomDeal = () =>
  Number(crypto.getRandomValues(new BigUint64Array(1))[0] % BigInt(LAST_DEAL)) + 1;

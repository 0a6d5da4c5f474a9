/** Random ids and deal numbers. `crypto.randomUUID` exists only over HTTPS. */
import { LAST_DEAL } from "../engine/deal.js";

/** A version 4 UUID. */
export const randomId = () =>
  "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replace(/x/g, () =>
    (crypto.getRandomValues(new Uint8Array(1))[0] % 16).toString(16),
  );

export const randomDeal = () =>
  Number(crypto.getRandomValues(new BigUint64Array(1))[0] % BigInt(LAST_DEAL)) + 1;

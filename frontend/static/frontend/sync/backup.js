/** A second copy of the saved value, in IndexedDB. Browsers hold localStorage in memory for some
 * seconds before they write it to disk, so it alone would not survive a killed browser. */
/** @import {Backup} from "./store.js" */
import { withStorage } from "./store.js";

const TABLE = "saved";

/** @template T @param {() => IDBRequest<T> | undefined} ask @returns {Promise<T | null>} */
const outcome = (ask) =>
  new Promise((resolve) => {
    const request = withStorage(ask);
    if (!request) return resolve(null);
    request.onsuccess = () => resolve(request.result ?? null);
    request.onerror = () => resolve(null);
  });

/** @param {string} key @param {() => IDBFactory} factory @returns {Promise<Backup>} */
export async function openBackup(key, factory) {
  const database = await outcome(() => {
    const request = factory().open("solitaire");
    request.onupgradeneeded = () => request.result.createObjectStore(TABLE);
    return request;
  });
  return {
    get: () => outcome(() => database?.transaction(TABLE).objectStore(TABLE).get(key)),
    put: (text) =>
      withStorage(() => {
        const transaction = database?.transaction(TABLE, "readwrite", { durability: "relaxed" });
        if (text === null) transaction?.objectStore(TABLE).delete(key);
        else transaction?.objectStore(TABLE).put(text, key);
        transaction?.commit();
      }),
  };
}

/** Storage throws when it is blocked, and the game must play all the same.
 * @template T @param {() => T} use @returns {T | null} */
export function withStorage(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

/** One saved value that all of a browser's tabs share, written before a change returns. */
/** @import {Saved} from "./saved.js" */
import { randomId } from "./ids.js";
import { nothingSaved } from "./saved.js";

/** Tabs see each other's writes late, but never this late. */
const RACE_MS = 5000;
const MAX_TABS = 16;

/**
 * @typedef {(saved: Saved) => unknown} Change Alters the value in place. It may be run again.
 * @typedef {{get: () => Promise<string | null>, put: (text: string | null) => void}} Backup
 * @typedef {{change: Change, number: number, epoch: string, at: number}} Write
 */

/** Storage throws when it is blocked or full, and the game must play all the same.
 * @template T @param {() => T} use @returns {T | null} */
export function withStorage(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

/** @param {string | null} text @returns {Saved} */
const parse = (text) => ({ ...nothingSaved(), ...withStorage(() => JSON.parse(text ?? "")) });

export class Store {
  saved = nothingSaved();
  /** Whether the last write reached the browser's storage. If not, this tab plays on in memory. */
  lasting = true;
  /** @type {string | null} */
  #text = null;
  #tab = randomId().slice(0, 8);
  #count = 0;
  /** @type {Write[]} */
  #recent = [];
  /** @type {(() => void)[]} */
  #listeners = [];

  /** @param {string} key @param {() => Storage} storage @param {Backup} backup */
  constructor(key, storage, backup) {
    this.key = key;
    this.storage = storage;
    this.backup = backup;
  }

  /** Start from whichever copy is newer. */
  async open() {
    const copy = await this.backup.get();
    this.#read();
    if (parse(copy).revision > this.saved.revision) this.#put(copy);
    return this;
  }

  /** @param {() => void} listener */
  onChange(listener) {
    this.#listeners.push(listener);
  }

  /** Take in what another tab has written. */
  refresh() {
    if (this.#read()) this.#tell();
  }

  /** @param {Change} change */
  update(change) {
    const foreign = this.#read();
    const write = { change, number: ++this.#count, epoch: "", at: performance.now() };
    const changed = this.#write([write]);
    if (changed) this.#recent.push({ ...write, epoch: this.saved.epoch });
    if (changed || foreign) this.#tell();
  }

  erase() {
    this.#put(null);
    this.#tell();
  }

  #tell() {
    for (const listener of this.#listeners) listener();
  }

  /** Storage has no lock. If another tab wrote over a change of ours unawares, we make it again. */
  #read() {
    const text = this.lasting ? withStorage(() => this.storage().getItem(this.key)) : this.#text;
    this.#recent = this.#recent.filter(({ at }) => performance.now() - at < RACE_MS);
    if (text === this.#text) return false;
    [this.#text, this.saved] = [text, parse(text)];
    const { epoch, writes } = this.saved;
    const kept = writes.find(([tab]) => tab === this.#tab)?.[1] ?? 0;
    this.#write(this.#recent.filter((write) => write.epoch === epoch && write.number > kept));
    return true;
  }

  /** Whether that changed anything. @param {Write[]} writes */
  #write(writes) {
    const before = JSON.stringify(this.saved);
    /** @type {Saved} */
    const draft = JSON.parse(before);
    for (const { change } of writes) change(draft);
    if (JSON.stringify(draft) === before) return false;
    const others = draft.writes.filter(([tab]) => tab !== this.#tab).slice(1 - MAX_TABS);
    draft.writes = [...others, [this.#tab, writes[writes.length - 1].number]];
    draft.revision = Math.max(draft.revision + 1, Date.now());
    draft.epoch ||= this.#tab + draft.revision;
    this.#put(JSON.stringify(draft));
    return true;
  }

  /** @param {string | null} text */
  #put(text) {
    [this.#text, this.saved] = [text, parse(text)];
    const written = withStorage(() => {
      if (text === null) this.storage().removeItem(this.key);
      else this.storage().setItem(this.key, text);
      return true;
    });
    this.lasting = Boolean(written);
    this.backup.put(text);
  }
}

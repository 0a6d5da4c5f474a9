/** The player's options: shown at once, saved on the server, and shared by their tabs. */
/** @import {Api} from "../sync/http.js" */
import { Refused } from "../sync/http.js";
import { say } from "../ui/notices.js";

/** @typedef {Record<string, any>} Values */

export class Options {
  /** @type {(() => void)[]} */
  #listeners = [];
  /** @type {Values} */
  #unsaved = {};
  #saving = Promise.resolve();

  /** @param {Api} api @param {Values} values */
  constructor(api, values) {
    this.api = api;
    this.values = values;
  }

  /** Calls the listener now, and after every change. @param {() => void} listener */
  watch(listener) {
    this.#listeners.push(listener);
    listener();
  }

  /** Take the server's word, except on changes that are still on their way. @param {Values} values */
  receive(values) {
    this.values = { ...values, ...this.#unsaved };
    for (const listener of this.#listeners) listener();
  }

  /** @param {Values} changes */
  change(changes) {
    Object.assign(this.#unsaved, changes);
    this.receive(this.values);
    // In turn, or a retried change could overwrite a later one.
    this.#saving = this.#saving.then(async () => {
      try {
        await this.api.retry("PATCH", "me/", { options: changes });
      } catch (error) {
        if (!(error instanceof Refused)) throw error;
        say(error.message);
      }
      for (const name in changes)
        if (this.#unsaved[name] === changes[name]) delete this.#unsaved[name];
    });
  }
}

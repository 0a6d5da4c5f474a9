/** Where the drills of a theme come from: the page, the site, or what the browser holds. */
/** @import {Api} from "../sync/http.js" */
/** @import {Store} from "../sync/store.js" */
/** @import {Drill} from "./tries.js" */
import { today } from "../lesson/today.js";
import { beginRound, fetchMistakes, fetchUpcoming, roundOf } from "../sync/practice.js";
import { find } from "../ui/dom.js";
import { pagePath } from "../ui/i18n.js";
import { sendUnsentPlay } from "../ui/session.js";

const DEADLINE_MS = 8000;

export class Shelf {
  /** The first few of each theme, until the rest have come. @type {Record<string, Drill[]>} */
  #themes = JSON.parse(find("#course").textContent ?? "");
  /** @type {Map<string, Promise<void>>} */
  #fetched = new Map();

  /** @param {Store} store @param {Api} api */
  constructor(store, api) {
    this.store = store;
    this.api = api;
  }

  /** As many as can be had. It waits only if the one that is wanted is not at hand.
   * @param {string} name @param {number} wanted From 1. */
  async theme(name, wanted) {
    if (!this.#fetched.has(name)) this.#fetched.set(name, this.#fetch(name));
    if (wanted > this.#themes[name].length) await this.#fetched.get(name);
    return this.#themes[name];
  }

  /** @returns {Promise<Drill[]>} */
  async mistakes() {
    if (!this.store.saved.drills.mistakes.length) {
      await sendUnsentPlay(this.store, this.api);
      await fetchMistakes(this.store, this.api);
    }
    return this.store.saved.drills.mistakes;
  }

  /** Today's round, which is begun if need be. @param {boolean} another @returns {Promise<Drill[]>} */
  async round(another) {
    const { store, api } = this;
    if (another || !roundOf(store.saved, today())) {
      if (navigator.onLine) await sendUnsentPlay(store, api).then(() => fetchUpcoming(store, api));
      const themes = Object.values(this.#themes);
      const inTurn = themes[0].flatMap((_, at) => themes.flatMap((drills) => drills[at] ?? []));
      store.update((saved) => beginRound(saved, today(), inTurn));
    }
    return store.saved.practice.round?.drills ?? [];
  }

  /** @param {string} name */
  async #fetch(name) {
    const signal = AbortSignal.timeout(DEADLINE_MS);
    const answer = await fetch(pagePath(`learn/drills/${name}.json`), { signal })
      .then((response) => response.json())
      .catch(() => null);
    if (answer?.results) this.#themes[name] = answer.results;
    else this.#fetched.delete(name);
  }
}

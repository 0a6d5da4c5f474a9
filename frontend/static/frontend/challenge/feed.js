/** The latest copy of one challenge, from pushes or else by asking. */
/** @import {Api} from "../sync/http.js" */
/** @import {Challenge} from "./entries.js" */
import { ifAnswered } from "../sync/http.js";

/** Pushes reach only entrants, and only while their socket is up. */
const [ASK_AFTER_MS, ASK_ANYWAY_MS] = [3000, 12000];

export class Feed {
  /** @type {Challenge | null} */
  latest = null;
  /** Whether a socket is bringing it. */
  isPushed = false;
  #heardAt = 0;
  #timer = 0;
  #stopped = false;

  /** @param {Api} api @param {string} id @param {(challenge: Challenge, before: Challenge | null) => unknown} show */
  constructor(api, id, show) {
    this.api = api;
    this.id = id;
    this.show = show;
  }

  /** On the server's clock. Null until the host has started it. */
  get msToStart() {
    const { starts_at: startsAt, now = "" } = this.latest ?? {};
    const since = performance.now() - this.#heardAt;
    return startsAt ? Date.parse(startsAt) - Date.parse(now) - since : null;
  }

  /** @param {Challenge} challenge */
  take(challenge) {
    const before = this.latest;
    if (this.#stopped || challenge.id !== this.id || (before && challenge.now < before.now)) return;
    [this.latest, this.#heardAt] = [challenge, performance.now()];
    this.#askLater();
    this.show(challenge, before);
  }

  /** @param {{challenge?: Challenge}} message From the socket. */
  hear({ challenge }) {
    this.isPushed = true;
    if (challenge) this.take(challenge);
  }

  async ask() {
    this.#askLater();
    const answer =
      !document.hidden && (await ifAnswered(this.api.call("GET", `challenges/${this.id}/`)));
    if (answer) this.take(answer);
  }

  stop() {
    this.#stopped = true;
    clearTimeout(this.#timer);
  }

  #askLater() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.ask(), this.isPushed ? ASK_ANYWAY_MS : ASK_AFTER_MS);
  }
}

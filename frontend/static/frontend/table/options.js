/** The player's options: shown at once, saved with the game, and shared by all their devices. */
/** @import {LiveGame} from "../sync/live-game.js" */
/** @import {Options as Values} from "../sync/saved.js" */
import { find } from "../ui/dom.js";

/** @type {Values} */
const DEFAULTS = JSON.parse(find("#default-options").textContent ?? "");

export class Options {
  /** What a page for one mode puts in place of the player's own, until they choose. @type {Values} */
  ofThisPage = {};

  /** @param {LiveGame} live */
  constructor(live) {
    this.live = live;
  }

  /** @returns {Values} */
  get values() {
    const { options, unsentOptions } = this.live.store.saved;
    return { ...DEFAULTS, ...options, ...unsentOptions, ...this.ofThisPage };
  }

  /** Calls the listener now, and after every change. @param {() => void} listener */
  watch(listener) {
    let seen = "";
    const look = () => seen !== (seen = JSON.stringify(this.values)) && listener();
    this.live.store.onChange(look);
    look();
  }

  /** Take the server's word. Changes that are still on their way stay on top. @param {Values} values */
  receive(values) {
    this.live.store.update((saved) => (saved.options = values));
  }

  /** @param {Values} changes */
  change(changes) {
    for (const name in changes) delete this.ofThisPage[name];
    this.live.store.update((saved) => Object.assign(saved.unsentOptions, changes));
    this.live.sender.send();
  }
}

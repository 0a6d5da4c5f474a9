/** New games and restarts. */
/** @import {Wanted} from "../sync/reserve.js" */
/** @import {Deal, SavedGame} from "../sync/saved-game.js" */
/** @import {Table} from "./controller.js" */
/** @import {Options} from "./options.js" */
import { rulesetOf } from "../engine/ruleset.js";
import { Refused, Unreachable, ifAnswered } from "../sync/http.js";
import { isLow, refill } from "../sync/reserve.js";
import { isAtStake } from "../sync/saved-game.js";
import { ask, dialog, interrupt } from "../ui/dialogs.js";
import { find, setText } from "../ui/dom.js";
import { gettext } from "../ui/i18n.js";
import { say } from "../ui/notices.js";

const ASK_AGAIN_MS = 2000;
const REFILL_GAP_MS = 5000;

/** @param {SavedGame} game @returns {Wanted} */
const sameDeal = ({ kind, deal, date, deck, ...game }) => ({
  ...rulesetOf(game),
  deal,
  date,
  deck,
  kind: kind === "daily" || kind === "custom" ? kind : "numbered",
});

/** The deal that these options ask for. @param {Record<string, any>} options @returns {Wanted} */
export const wantedBy = ({ draw, passes, winnable, level }) => ({
  draw,
  passes,
  level,
  kind: winnable || level ? "winnable" : "random",
});

/** Why there is no winnable deal to be had. @param {unknown} error */
export function whyNoDeal(error) {
  if (error instanceof Refused && !error.passing) return error.message;
  if (!(error instanceof Refused || error instanceof Unreachable)) throw error;
  return gettext(
    "This device has no such deals left. More come with a connection, or you can choose another difficulty.",
  );
}

export class Dealing {
  /** Ends the wait for a deal that only the server has. */
  #stopWaiting = () => {};
  #refillAt = 0;

  /** @param {Table} table @param {Options} options */
  constructor(table, options) {
    this.table = table;
    this.options = options;
  }

  /** From now on, top the reserve up whenever the server is at hand. */
  keepReserve() {
    const { store, api, sender } = this.table.live;
    this.table.on("sync", () => {
      const isDue = performance.now() >= this.#refillAt && store.saved.device && isLow(store.saved);
      if (!isDue || !sender.inStep || sender.trouble) return;
      this.#refillAt = Infinity;
      void ifAnswered(refill(store, api)).then(() => {
        if (!isLow(store.saved)) this.table.unsayOffline();
        // A server with no deals to spare is asked again only rarely.
        this.#refillAt = performance.now() + REFILL_GAP_MS * (isLow(store.saved) ? 12 : 1);
      });
    });
  }

  /** Deal anew, asking first if that would end a game with moves in it. The deal is found before
   * the question, so that nobody agrees to leave a game for one that cannot be had.
   * @param {Wanted} [wanted] By default, what the options say. Only then is a restart offered too.
   * @param {{open?: typeof ask, about?: string}} manner `open` is `interrupt` if the player has
   *   pressed nothing just now. `about` says what is on offer.
   * @returns {Promise<boolean>} Whether that deal is on the table. */
  async offer(wanted, { open = ask, about = "" } = {}) {
    const { table } = this;
    const found = this.#find(wanted ?? wantedBy(this.options.values));
    const dealt = await found;
    if (!dealt) return false;
    const { game } = table;
    const choices = wanted ? ["new"] : ["new", "restart"];
    const asking = found instanceof Promise ? interrupt : open;
    const choice = isAtStake(game) ? await this.#ask(choices, asking, about) : "new";
    if (!choice || table.game.key !== game.key) return false;
    if (choice === "new") table.live.deal(dealt);
    else await this.#deal(sameDeal(game));
    return choice === "new";
  }

  cancel() {
    this.#stopWaiting();
  }

  /** @param {string[]} choices @param {typeof ask} open */
  #ask(choices, open, about = "") {
    const [box, { kind, startedAt, challenge }] = [dialog("leave"), this.table.game];
    for (const choice of ["new", "restart"])
      find(`[value="${choice}"]`, box).hidden = !choices.includes(choice);
    setText(find('[data-leave="offer"]', box), about);
    find('[data-leave="counts"]', box).hidden = kind === "custom" || !startedAt;
    find('[data-leave="challenge"]', box).hidden = !challenge;
    return open("leave");
  }

  /** It takes the place of any deal that is still awaited. Null, with a notice, if there is none.
   * @param {Wanted} wanted @returns {Deal | Promise<Deal | null>} */
  #find(wanted) {
    this.cancel();
    const dealt = this.table.live.find(wanted);
    if (!(dealt instanceof Promise)) return dealt;
    const awaited = this.#unlessCanceled(dealt);
    return (wanted.kind === "daily" ? this.#waitFor(wanted, awaited) : awaited).catch((error) => {
      this.table.sayOffline(whyNoDeal(error));
      return null;
    });
  }

  /** Without asking, unless the player has gone on while it was awaited. @param {Wanted} wanted */
  async #deal(wanted) {
    const { table } = this;
    const { key, cursor } = table.game;
    const dealt = await this.#find(wanted);
    if (!dealt) return false;
    if (table.game.key !== key || table.game.cursor !== cursor)
      return this.offer(wanted, { open: interrupt });
    table.live.deal(dealt);
    return true;
  }

  /** @param {Promise<Deal>} dealt @returns {Promise<Deal | null>} */
  #unlessCanceled(dealt) {
    const button = find('[data-action="stop-dealing"]');
    say(gettext("Dealing…"), { lasting: true });
    button.hidden = false;
    /** @type {Promise<null>} */
    const canceled = new Promise((resolve) => (this.#stopWaiting = () => resolve(null)));
    const own = this.#stopWaiting;
    return Promise.race([dealt, canceled]).finally(() => {
      if (this.#stopWaiting !== own) return; // a later deal is awaited
      button.hidden = true;
      say("");
    });
  }

  /** No other deal will do, so keep asking until it comes or the player gives up.
   * @param {Wanted} wanted @param {Promise<Deal | null>} first @returns {Promise<Deal | null>} */
  async #waitFor(wanted, first) {
    try {
      return await first;
    } catch (error) {
      if (error instanceof Refused && error.status === 400) {
        say(gettext("There is no daily deal for that date."), { lasting: true });
        return null;
      }
    }
    const box = dialog("wait");
    const gaveUp = interrupt("wait").then(() => null);
    while (box.open) {
      await Promise.race([gaveUp, new Promise((resolve) => setTimeout(resolve, ASK_AGAIN_MS))]);
      const again = box.open && ifAnswered(Promise.resolve(this.table.live.find(wanted)));
      const dealt = await Promise.race([gaveUp, again]);
      if (!dealt) continue;
      box.close();
      return dealt;
    }
    return null;
  }

  /** Leave the game for the usual new deal, without asking. */
  leave() {
    return this.#deal(wantedBy(this.options.values));
  }

  async offerRestart() {
    const { game } = this.table;
    const mayLeave = !isAtStake(game) || (await this.#ask(["restart"], ask));
    if (mayLeave && this.table.game.key === game.key) await this.#deal(sameDeal(game));
  }

  /** The options change only if the player goes through with the deal. @param {Record<string, any>} changes */
  async offerWith(changes) {
    if (await this.offer(wantedBy({ ...this.options.values, ...changes })))
      this.options.change(changes);
  }
}

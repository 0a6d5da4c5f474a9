/** The call to a race that is starting, over any page. Its words are in the page, which may have no catalog. */
import { withStorage } from "../sync/store.js";
import { find, findAll, setAttributes, setText } from "../ui/dom.js";

/** @typedef {{id: string, start: string, starts_at: string | null, now: string}} Start */

/** As in games/challenges/calls.py. Whoever joins within this shares the race's clock. */
export const CALL_MS = 60000;
const TICK_MS = 200;
const DECLINED = "solitaire-declined";

const box = find(".call");
const { lang, dataset } = document.documentElement;
/** @param {string} action */
const link = (action) => find(`[data-action="${action}"]`, box);

class Call {
  /** The id of the game that joining would end, if there is one. */
  gameAtStake = () => "";
  /** For a page that needs no link to reach the table. @type {((id: string, ends: string) => unknown) | null} */
  join = null;
  /** The challenge that this page is dealing with by itself. */
  passedOver = "";
  #id = "";
  #timer = 0;

  /** @param {any} message From the socket. */
  hear(message) {
    const { type, id, starts_at: startsAt, challenge } = message;
    const isDeclined = withStorage(() => sessionStorage[DECLINED]) === `${id} ${startsAt}`;
    const isOver = Date.parse(message.now) - Date.parse(startsAt) > CALL_MS;
    if (type === "call" && id !== this.passedOver && !isDeclined && !isOver) this.show(message);
    const isTaken = message.game?.challenge === this.#id;
    const isOut =
      challenge?.id === this.#id && !challenge.entries.some((/** @type {any} */ { you }) => you);
    if (isTaken || isOut) this.hide();
  }

  /** @param {Start} race @param {boolean} wasAskedFor The player has come for it, so it stays until they answer. */
  show({ id, start, starts_at: startsAt, now }, wasAskedFor = false) {
    const begins = performance.now() + Date.parse(startsAt ?? now) - Date.parse(now);
    let ends = "";
    const tick = () => {
      const left = begins - performance.now();
      const isOver = left < -CALL_MS;
      if (isOver && !wasAskedFor) return this.hide();
      const isShared = start === "together" && startsAt && !isOver;
      const unshared = wasAskedFor ? "waiting" : "rematch";
      const state = isShared ? (left > 0 ? "counting" : "running") : unshared;
      for (const line of findAll("[data-call]", box)) line.hidden = line.dataset.call !== state;
      const seconds = state === "counting" ? Math.ceil(left / 1000).toLocaleString(lang) : "";
      setText(find('[role="timer"]', box), seconds);
      ends = this.gameAtStake();
      find("small", box).hidden = !startsAt || !ends;
      setAttributes(link("join-race"), { href: `${dataset.home}?challenge=${id}&ends=${ends}` });
      this.#timer = setTimeout(tick, TICK_MS);
    };
    this.hide();
    this.#id = id;
    link("join-race").hidden = !startsAt;
    link("to-rematch").hidden = Boolean(startsAt);
    setAttributes(link("to-rematch"), { href: `${dataset.home}challenges/${id}/` });
    link("join-race").onclick = (event) => {
      if (!this.join) return;
      event.preventDefault();
      this.join(id, ends);
    };
    find("button", box).onclick = () => {
      withStorage(() => (sessionStorage[DECLINED] = `${id} ${startsAt}`));
      this.hide();
    };
    box.hidden = false;
    tick();
    // A dialog would leave the button out of reach. Those that cannot be opened again stay.
    for (const open of findAll('dialog[open]:not(.conflict, [data-dialog="link"])'))
      if (startsAt) /** @type {HTMLDialogElement} */ (open).close();
  }

  hide() {
    clearTimeout(this.#timer);
    [box.hidden, this.#id] = [true, ""];
  }
}

export const call = new Call();

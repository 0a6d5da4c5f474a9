/** A player at the table, with every control. The front page and the embed share this. */
/** @import {Api, Snapshot} from "../sync/http.js" */
/** @import {Wanted} from "../sync/reserve.js" */
/** @import {Notice} from "../sync/saved.js" */
/** @import {Opener, Session} from "../sync/session.js" */
/** @import {Store} from "../sync/store.js" */
import { ifAnswered } from "../sync/http.js";
import { LiveGame } from "../sync/live-game.js";
import { listen } from "../sync/socket.js";
import { withStorage } from "../sync/store.js";
import { find } from "../ui/dom.js";
import { gettext } from "../ui/i18n.js";
import { reportFaults, say } from "../ui/notices.js";
import { askForLastingStorage, tellWhatHappened } from "../ui/saving.js";
import { announcePlay } from "./announcer.js";
import { Autoplay } from "./autoplay.js";
import { Coach } from "./coach.js";
import { askAboutConflicts } from "./conflict.js";
import { Table } from "./controller.js";
import { connectControls } from "./controls.js";
import { labelDeal } from "./deal-label.js";
import { keepNoticesClear } from "./notice-room.js";
import { Dealing, whyNoDeal } from "./dealing.js";
import { Hints } from "./hints.js";
import { connectNewGame } from "./new-game.js";
import { connectOptions } from "./options-form.js";
import { Options } from "./options.js";
import { Results } from "./results.js";
import { showSaving } from "./save-mark.js";
import { showScore } from "./scoreboard.js";
import { sounds } from "./sounds.js";
import { Victory } from "./victory.js";

/** The other court figures load once the deal is over, so that none turns up blank. */
const PRELOAD_AFTER_MS = 1500;

/**
 * @typedef {object} Connection
 * @property {Store} store
 * @property {Api} api
 * @property {Opener} opener
 * @property {string} oldOutbox The key under which release 1.0.0 left unsent moves.
 * @property {() => string} [token] In place of the cookie.
 * @property {() => unknown} [onReturn] The server is back, perhaps with a new release.
 */

export class GameScreen {
  /** The latest call to a race, for a listener that comes after it. @type {unknown} */
  #call = null;
  /** @type {(message: any) => unknown} */
  #onPush = (message) => message.type === "call" && (this.#call = message);
  /** Hears what the player has just been told of their games. @type {(notice: Notice) => unknown} */
  onNotice = () => {};
  #hangUp = () => {};
  #device = "";
  /** The highest `seq` that has been pushed. */
  #seq = 0;
  /** Why the first deal is not the one that was asked for, until the table can say so. */
  #news = "";
  #begun = false;
  #inView = true;
  #isCovered = false;

  /** @param {Connection} connection */
  constructor(connection) {
    reportFaults();
    this.connection = connection;
    const { store, api, opener } = connection;
    this.live = new LiveGame(store, api, opener, {
      changed: () => this.#onSync(),
      opened: (session) => this.#onSession(session),
      followed: () => this.live.game?.passes && this.results.lookAgain(),
    });
    const table = (this.table = new Table(this.live));
    const options = (this.options = new Options(this.live));
    this.dealing = new Dealing(table, options);
    this.coach = new Coach(table);
    this.hints = new Hints(table, this.coach);
    new Autoplay(table, options);
    this.results = new Results(table);
    new Victory(table, this.results);
    announcePlay(table);
    showSaving(table, !connection.token);
    showScore(table, options);
    labelDeal(table);
    keepNoticesClear(table.root);
    askAboutConflicts(table);
    table.onChange((game, before) => {
      // A script has resigned it.
      if (game.status === "abandoned") say(gettext("This game is over."), { lasting: true });
      const pausing = game.status === "paused" && before?.status === "playing";
      if (pausing && table.board.root.contains(document.activeElement))
        find('[data-action="resume"]').focus();
    });
  }

  /** Show the saved game at once, or else the server's, or else a new one.
   * @param {Wanted | null} first The new one. @returns {Promise<boolean>} Whether it is new. */
  async begin(first) {
    const { live, table, options } = this;
    document.addEventListener("visibilitychange", () => this.#reportVisibility());
    new MutationObserver(() => this.#noteCover()).observe(document.body, {
      subtree: true,
      attributeFilter: ["open"],
    });
    const checkedIn = this.#reportVisibility();
    if (!live.game) await checkedIn;
    const isNew = !live.game;
    if (isNew && first) await this.#dealFirst(first);
    this.#dealIfBare();

    connectOptions(options);
    connectNewGame(this.dealing);
    options.watch(() => {
      table.board.tapSelects = options.values.tap === "select";
      sounds.enabled = options.values.sounds;
    });
    connectControls(this);
    table.begin();
    this.#begun = true;
    this.#onSync();
    setTimeout(() => table.root.classList.add("preloading"), PRELOAD_AFTER_MS);
    // An idle table does not poll, and its socket may have died unnoticed while it was left.
    for (const type of ["online", "offline", "focus"])
      addEventListener(type, () => live.sender.checkIn());
    return isNew;
  }

  /** @param {(message: any) => unknown} listener Hears every message from the server. */
  hearPushes(listener) {
    this.#onPush = listener;
    if (this.#call) listener(this.#call);
  }

  /** For a table that can be scrolled away in someone else's page. @param {boolean} inView */
  setInView(inView) {
    if (inView === this.#inView) return;
    this.#inView = inView;
    void this.#reportVisibility();
  }

  /** The clock stops while a menu or a dialog is over the cards. A conflict stops it by itself. */
  #noteCover() {
    const isCovered = Boolean(document.querySelector("dialog[open]:not(.conflict), .menu[open]"));
    if (isCovered === this.#isCovered) return;
    this.#isCovered = isCovered;
    setTimeout(() => this.#reportVisibility()); // after the frame that shows it
  }

  #reportVisibility() {
    const isInSight = this.#inView && !this.#isCovered && document.visibilityState === "visible";
    const reported = this.live.setVisible(isInSight);
    if (this.#begun) this.table.showTime();
    return reported;
  }

  /** If that deal cannot be had, any is better than none. @param {Wanted} wanted */
  async #dealFirst(wanted) {
    try {
      const dealt = await this.live.find(wanted);
      if (!this.live.game) this.live.deal(dealt);
    } catch (error) {
      if (wanted.kind !== "daily") this.#news = whyNoDeal(error); // its link will wait for it
    }
  }

  #dealIfBare() {
    const { live, options } = this;
    const { draw, passes } = options.values;
    const dealt = live.find({ draw, passes, kind: "random" });
    if (!live.store.saved.games.length && !(dealt instanceof Promise)) live.deal(dealt);
  }

  #onSync() {
    const { live, table } = this;
    if (!this.#begun) return;
    if (live.sender.inStep || live.sender.trouble) this.#dealIfBare();
    if (this.#device && live.sender.inStep) void this.#playOldOutbox();
    table.showSync();
    askForLastingStorage(live.sender);
    if (!live.store.saved.games.length) return;
    const news = this.#news;
    this.#news = "";
    if (news) table.sayOffline(news);
    const notice = (live.sender.inStep || live.sender.trouble) && tellWhatHappened(live.store);
    if (notice) this.onNotice(notice);
  }

  async #playOldOutbox() {
    const key = this.connection.oldOutbox;
    if (!withStorage(() => localStorage.getItem(key))) return;
    const loaded = await import("../sync/old-outbox.js").catch(() => null);
    if (this.live.sender.inStep) await loaded?.playOldOutbox(this.live, key);
  }

  /** @param {Session} session */
  #onSession({ device, earlier, game }) {
    const { live, options, connection } = this;
    // Another tab has deleted everything, or disconnected this browser.
    if (this.#device && this.#device !== device && !earlier)
      live.store.update((saved) => (saved.notice = "erased"));
    this.#seq = game?.seq ?? 0;
    if (this.#device) this.results.lookAgain();
    if (device === this.#device) return;
    this.#device = device;
    this.#hangUp();
    live.sender.listening = false;
    this.#hangUp = listen(location.origin, connection.token?.(), {
      heard: (message) => {
        live.sender.listening = true;
        this.#onPush(message);
        if (message.type === "company") live.sender.setCompany(message.others);
        if (message.type === "options") options.receive(message.options);
        if (message.type === "game" && message.game) this.#hear(message.game, message.request_id);
      },
      dropped: () => {
        live.sender.listening = false;
        live.sender.setCompany(false);
        void live.sender.checkIn();
      },
      back: () => {
        void this.#readOptions();
        connection.onReturn?.();
      },
    });
  }

  /** @param {Snapshot} game @param {string | null} requestId None if another game has changed. */
  #hear(game, requestId) {
    this.live.sender.hear(game, requestId);
    if (!requestId && game.seq > this.#seq) this.results.lookAgain();
    this.#seq = Math.max(this.#seq, game.seq);
  }

  /** A change may have been pushed while this tab was not listening. */
  async #readOptions() {
    const me = await ifAnswered(this.live.api.call("GET", "me/"));
    if (me) this.options.receive(me.options);
  }
}

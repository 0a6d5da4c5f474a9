/** A player at the table, with every control. The front page and the embed share this. */
/** @import {Snapshot} from "../engine/types.js" */
/** @import {Api} from "../sync/http.js" */
import { find } from "../ui/dom.js";
import { Presence } from "../sync/presence.js";
import { listen } from "../sync/socket.js";
import { Autoplay } from "./autoplay.js";
import { Coach } from "./coach.js";
import { announcePlay } from "./announcer.js";
import { Dealing } from "./dealing.js";
import { ask } from "../ui/dialogs.js";
import { Hints } from "./hints.js";
import { reportFaults } from "../ui/notices.js";
import { connectOptions } from "./options-form.js";
import { Options } from "./options.js";
import { Results } from "./results.js";
import { keepFocusOnTable, listenForKeys } from "./shortcuts.js";
import { sounds } from "./sounds.js";
import { Table } from "./controller.js";
import { keepUnsent } from "./outbox.js";
import { Victory } from "./victory.js";

/** The other court figures load once the deal is over, so that none turns up blank. */
const PRELOAD_AFTER_MS = 1500;

export class GameScreen {
  /** @param {Api} api @param {{options: Record<string, any>, game: Snapshot}} session */
  constructor(api, session) {
    reportFaults();
    const table = (this.table = new Table(api, session.game));
    const options = (this.options = new Options(api, session.options));
    const results = new Results(api);
    this.dealing = new Dealing(table, options);
    this.coach = new Coach(table);
    this.hints = new Hints(table, this.coach);
    new Autoplay(table, options);
    new Victory(table, results);
    announcePlay(table);
    connectOptions(options);
    options.watch(() => {
      table.board.tapSelects = options.values.tap === "select";
      sounds.enabled = options.values.sounds;
    });
    this.#connectControls();
    table.onChange((game, before) => {
      if (game.started !== before?.started || game.id !== before.id) void results.refresh();
      const pausing = before && (game.status === "paused") !== (before.status === "paused");
      if (pausing && game.status === "paused" && find(".felt").contains(document.activeElement))
        find('[data-action="resume"]').focus();
    });
  }

  /** Show the game, and keep it in step with the server.
   * @param {string} unsentKey Where moves wait if the tab closes. @param {string} [token] In place of the cookie. */
  begin(unsentKey, token) {
    const { table, options } = this;
    const { api, live } = table;
    table.render();
    keepUnsent(live, unsentKey);
    setTimeout(() => table.root.classList.add("preloading"), PRELOAD_AFTER_MS);

    const presence = new Presence(live, (refusal) => table.refused(refusal));
    const reportPresence = () => presence.report(document.visibilityState === "visible");
    listen(token, {
      heard(message) {
        api.wake();
        if (message.type === "options") options.receive(message.options);
        if (message.type === "game" && message.game) live.receive(message.game, message.request_id);
      },
      dropped: reportPresence,
    });
    document.addEventListener("visibilitychange", async () => {
      await reportPresence();
      if (document.visibilityState === "visible")
        options.receive((await api.retry("GET", "me/")).options);
    });
    for (const type of ["online", "offline"]) addEventListener(type, reportPresence);
    void reportPresence();
  }

  #connectControls() {
    const { table, options, dealing, coach, hints } = this;
    const { board } = table;
    /** @param {"undo" | "redo" | "finish"} command */
    const commandButton = (command) => () => table.can(command) && table.submit({ command });
    const togglePause = () =>
      table.can("pause") &&
      table.submit({ command: table.game.status === "paused" ? "resume" : "pause" });

    /** @type {Record<string, () => unknown>} */
    const actions = {
      new: () => dealing.offer(),
      again: () => dealing.offer(),
      "stuck-new": () => dealing.offer(),
      restart: () => dealing.offerRestart(),
      undo: commandButton("undo"),
      "stuck-undo": () => {
        find('[data-action="undo"]').focus();
        actions.undo();
      },
      redo: commandButton("redo"),
      finish: commandButton("finish"),
      pause: togglePause,
      resume: togglePause,
      hint: () => table.can("hint") && hints.show(),
      coach: () => table.can("coach") && coach.toggle(),
      winnable: () => dealing.toggleWinnable(),
      options: () => ask("options"),
      cancel: () => board.letGo(),
    };
    for (const [name, action] of Object.entries(actions))
      find(`[data-action="${name}"]`).onclick = action;
    listenForKeys(
      board,
      { ...actions, draw: () => table.draw(), up: () => board.sendUp() },
      () => options.values.letter_keys,
    );
    keepFocusOnTable(board, find(".felt"));
  }
}

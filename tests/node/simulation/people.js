// A person, and the browsers that they play on through a bad network.
import assert from "node:assert/strict";
import { Refused } from "../../../frontend/static/frontend/sync/http.js";
import { originOf, played } from "../../../frontend/static/frontend/sync/saved-game.js";
import { addToPlayer, onOffer } from "../../../frontend/static/frontend/sync/set-aside.js";
import { Device } from "../device.js";
import { Ledger } from "./ledger.js";

const MAX_ROUNDS = 12;

export class Browser extends Device {
  /** What becomes of its next requests, one each. */
  mishaps = [];
  /** Requests that the network will deliver once more. */
  echoes = [];
  /** Its credential, once its player is erased. What it plays under that is erased too. */
  erased = null;

  constructor(world, person, name) {
    super(world.url);
    Object.assign(this, { world, person, name });
    this.network = async (deliver, path, request) => {
      const mishap = this.mishaps.shift();
      if (mishap === "request lost") throw new TypeError(mishap);
      if (mishap === "bad gateway") return new Response("<h1>Bad gateway</h1>", { status: 502 });
      if (mishap === "repeated" && path.endsWith("sync/"))
        this.echoes.push(() => this.fetch(path, { ...request, signal: null }).catch(() => {}));
      const response = await deliver();
      if (mishap !== "reply lost") return response;
      await response.arrayBuffer();
      throw new TypeError(mishap);
    };
  }

  async fetch(path, request) {
    const response = await super.fetch(path, request);
    const answer = await response.clone().text();
    const asked = `${this.name} ${path} ${request?.body?.slice(0, 900) ?? ""}`;
    this.world.log.push(`  ${asked} ${response.status} ${answer.slice(0, 120)}`);
    if (response.status === 500 || (response.status === 503 && answer.includes('"database"')))
      this.world.faults.push(`${response.status} from ${path}`);
    return response;
  }

  mend() {
    Object.assign(this, { online: true, mishaps: [] });
  }

  async reload() {
    const count = this.tabs.length;
    this.close();
    for (let tab = 0; tab < Math.max(count, 1); tab++) await (await this.openTab()).ready;
  }

  /** One of its tabs, with a game on the table as the page would have. */
  table(chance) {
    const { live } = chance.pick(this.tabs);
    live.store.refresh();
    if (!live.store.saved.games.length) live.deal(this.world.newDeal(1));
    return live;
  }

  /** Do something to the game on the table, and write down what came of it. */
  input(live, act) {
    const before = live.game;
    act();
    const { game, store } = live;
    const [was, line] = [played(before), played(game)];
    if (
      game.key !== before.key ||
      game.kind === "custom" ||
      store.saved.device === (this.erased ?? "")
    )
      return;
    const { ledger } = this.person;
    if (line.length < was.length) ledger.undid(originOf(game), was, line, this.name);
    const hand = `${this.name} ${store.saved.device}`;
    if (line.length > was.length)
      ledger.played(originOf(game), game, line, game.status === "won", hand);
  }

  /** Answer the question of which game goes on, if it is open. */
  answer(live, chance) {
    const { conflict } = live.store.saved;
    if (!conflict) return false;
    const choice = chance.pick(["here", "there"]);
    const lines = [played(live.game), conflict.line.slice(0, conflict.game.moves)];
    if (conflict.origin === originOf(live.game))
      this.person.ledger.choseAgainst(
        conflict.origin,
        ...(choice === "here" ? lines.reverse() : lines),
      );
    live.choose(choice);
    this.world.seen.questions++;
    return true;
  }

  addKeptGames(live) {
    live.store.update((saved) => {
      for (const { device } of onOffer(saved))
        if (device !== this.erased) addToPlayer(saved, device);
    });
  }

  /** With a good network, until it and the server have told each other everything. */
  async settle(chance) {
    this.mend();
    for (let round = 0; round < MAX_ROUNDS; round++) {
      const { live } = this.tabs[0];
      live.store.refresh();
      if (this.answer(live, chance)) round--;
      const isInStep = await live.sender.checkIn();
      if (isInStep && live.store.saved.games.length) return live;
      if (isInStep) this.table(chance);
      // A join that a crash has cut short is finished by the server's upkeep.
      if (live.sender.trouble?.status === 503) await this.direct.retry("GET", "stats/");
    }
    const { store, sender } = this.tabs[0].live;
    assert.fail(
      `${this.name} cannot send ${JSON.stringify(store.saved.games[0])}: ${sender.trouble}`,
    );
  }

  /** A link that is used up or replaced is no fault. */
  async follow(code, terms) {
    await this.join({ code, ...terms }).catch((error) => {
      if (!(error instanceof Refused && error.status === 400)) throw error;
    });
    await this.reload();
  }
}

export class Person {
  ledger = new Ledger();
  browsers = [];
  recoveryCodes = [];
  /** Those that they have loaded, and would load again if the server lost them. */
  files = [];

  forget() {
    Object.assign(this, { ledger: new Ledger(), recoveryCodes: [], files: [] });
  }

  /** Bring every player that they have been into one, and every browser into step with it. */
  async gather(chance) {
    const [first, ...others] = this.browsers;
    for (const browser of this.browsers) {
      browser.mend();
      await Promise.all(browser.echoes.splice(0).map((send) => send()));
      await browser.reload();
      await browser.settle(chance);
    }
    for (const code of this.recoveryCodes) await first.follow(code);
    for (const browser of others) {
      await browser.reload();
      await browser.follow(await first.link());
    }
    for (const file of this.files) await first.direct.retry("POST", "me/import/", file);
    for (const browser of this.browsers) {
      browser.addKeptGames(await browser.settle(chance));
      await browser.settle(chance);
    }
    for (const browser of this.browsers) {
      await browser.reload();
      await browser.settle(chance);
    }
  }

  async judge() {
    const ask = (path) => this.browsers[0].direct.retry("GET", path);
    const [{ games }, { modes }, current] = await Promise.all(
      ["me/export/", "stats/", "games/current/record/"].map(ask),
    );
    for (const { live } of this.browsers.flatMap(({ tabs }) => tabs)) {
      assert.ok(await live.sender.checkIn(), "nothing is left unsent");
      const { id, line, cursor, status } = live.game;
      const { game } = current;
      const expected = { id: game.id, line: current.line, cursor: game.moves, status: game.status };
      assert.deepEqual({ id, line, cursor, status }, expected, "the devices agree");
      assert.deepEqual(live.store.saved.refused, [], "no game is refused");
    }
    this.ledger.judge(games, modes, current.game.id);
    return games;
  }
}

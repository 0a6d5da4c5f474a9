// A browser's cookies, storage, network and tabs, as far as sync/ can tell.
import { Api } from "../../frontend/static/frontend/sync/http.js";
import { join } from "../../frontend/static/frontend/sync/joining.js";
import { LiveGame } from "../../frontend/static/frontend/sync/live-game.js";
import { Store } from "../../frontend/static/frontend/sync/store.js";

export const NO_BACKUP = { get: async () => null, put: () => {} };
const CSRF = "a".repeat(32);
const never = () => new Promise(() => {});

export class Device {
  items = new Map();
  cookies = new Map();
  tabs = [];
  online = true;
  zone = "UTC";
  /** Stands between a request and the server. */
  network = (deliver) => deliver();
  /** The page's, but with no trouble on the way, as for a script with this browser's cookie. */
  direct = new Api(async (path, request) => this.#keepCookies(await this.fetch(path, request)));
  #turn = Promise.resolve();

  constructor(url) {
    this.url = url;
  }

  fetch(path, request = {}) {
    const cookies = [["csrftoken", CSRF], ...this.cookies].map((each) => each.join("="));
    const headers = { ...request.headers, Cookie: cookies.join("; "), "X-CSRFToken": CSRF };
    return fetch(this.url + path, { ...request, headers, keepalive: false });
  }

  #keepCookies(response) {
    for (const line of response.headers.getSetCookie()) {
      const [, name, value] = /^(\w+)="?([^;"]*)/.exec(line);
      if (value) this.cookies.set(name, value);
      else this.cookies.delete(name);
    }
    return response;
  }

  call(method, path, body) {
    return this.direct.call(method, path, body);
  }

  /** As the browser's lock does. */
  inTurn(act) {
    const done = this.#turn.then(act);
    this.#turn = done.catch(() => {});
    return done;
  }

  async openTab() {
    const tab = { alive: true };
    const storage = {
      getItem: (key) => this.items.get(key) ?? null,
      removeItem: (key) => this.items.delete(key),
      setItem: (key, text) => {
        if (!tab.alive) return;
        this.items.set(key, text);
        for (const other of this.tabs)
          if (other !== tab) setImmediate(() => other.live.store.refresh());
      },
    };
    const send = async (path, request) => {
      if (!this.online) throw new TypeError("offline");
      return this.#keepCookies(await this.network(() => this.fetch(path, request), path, request));
    };
    const whileAlive = async (act) => {
      const answer = tab.alive ? act() : never();
      await answer.catch(() => {});
      return tab.alive ? answer : never();
    };
    const api = new Api((...request) => whileAlive(() => send(...request)));
    const store = await new Store("saved", () => storage, NO_BACKUP).open();
    // A closed tab gives its lock back.
    const opener = (body) =>
      whileAlive(() =>
        this.inTurn(() => new Api(send).call("POST", "session/", { ...body, tz: this.zone })),
      );
    tab.live = new LiveGame(store, api, opener, {});
    tab.kill = () => {
      tab.alive = false;
      this.tabs = this.tabs.filter((other) => other !== tab);
    };
    this.tabs.push(tab);
    tab.ready = tab.live.setVisible(true);
    return tab;
  }

  /** A tab that has heard from the server, with a game on its table. */
  async sitDown(deal = 1) {
    const tab = await this.openTab();
    await tab.ready;
    if (!tab.live.store.saved.games.length) tab.live.deal({ kind: "numbered", draw: 1, deal });
    await tab.live.sender.checkIn();
    return tab.live;
  }

  /** As the join page does, which then leads to the table. */
  async join(terms) {
    const { live } = this.tabs[0] ?? (await this.openTab());
    await this.inTurn(() =>
      join(live.store, live.api, { keep_game: false, merge: true, ...terms }),
    );
    this.close();
  }

  async link(body) {
    return (await this.direct.retry("POST", "me/links/", body)).code;
  }

  close() {
    for (const tab of this.tabs) tab.kill();
  }
}

export async function newDevice(url) {
  const device = new Device(url);
  await device.call("POST", "session/", {});
  return device;
}

/** Two devices of one player. */
export async function twoDevices(url) {
  const [one, other] = [await newDevice(url), await newDevice(url)];
  await other.call("POST", "me/join/", { code: await one.link() });
  return [one, other];
}

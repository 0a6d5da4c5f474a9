// A browser's storage, network and tabs, as far as js/sync/ can tell.
import { Api } from "../../frontend/static/frontend/js/sync/http.js";
import { LiveGame } from "../../frontend/static/frontend/js/sync/live-game.js";
import { Store } from "../../frontend/static/frontend/js/sync/store.js";

export const NO_BACKUP = { get: async () => null, put: () => {} };
const never = () => new Promise(() => {});

export class Device {
  items = new Map();
  tabs = [];
  online = true;
  dropped = [];
  /** Stands between a request and the server. */
  network = (deliver) => deliver();

  constructor(url, token) {
    Object.assign(this, { url, token });
  }

  fetch(path, request = {}) {
    const headers = { "Content-Type": "application/json", Authorization: `Bearer ${this.token}` };
    return fetch(this.url + path, { ...request, headers, keepalive: false });
  }

  /** Straight to the server, as a script would. */
  async call(method, path, body) {
    return new Api((...request) => this.fetch(...request)).call(method, path, body);
  }

  async openTab() {
    const tab = { alive: true };
    const storage = {
      getItem: (key) => this.items.get(key) ?? null,
      removeItem: (key) => this.items.delete(key),
      setItem: (key, text) => {
        if (!tab.alive) return;
        this.items.set(key, text);
        for (const other of this.tabs) setImmediate(() => other.live.store.refresh());
      },
    };
    const api = new Api(async (path, request) => {
      if (!tab.alive) return never();
      if (!this.online) throw new TypeError("offline");
      const answer = this.network(() => this.fetch(path, request), path, request);
      await answer.catch(() => {});
      return tab.alive ? answer : never();
    });
    const store = await new Store("saved", () => storage, NO_BACKUP).open();
    const opener = (device) => api.call("POST", "session/", { device });
    tab.live = new LiveGame(store, api, opener, { dropped: (why) => this.dropped.push(why) });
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
    if (!tab.live.game) tab.live.deal({ kind: "numbered", draw: 1, deal });
    await tab.live.sender.checkIn();
    return tab.live;
  }

  close() {
    for (const tab of this.tabs) tab.kill();
  }
}

export async function newDevice(url) {
  const { token } = await (await fetch(`${url}/api/v1/players/`, { method: "POST" })).json();
  return new Device(url, token);
}

/** Two devices of one player. */
export async function twoDevices(url) {
  const [one, other] = [await newDevice(url), await newDevice(url)];
  const { code } = await one.call("POST", "me/links/");
  await other.call("POST", "me/join/", { code });
  return [one, other];
}

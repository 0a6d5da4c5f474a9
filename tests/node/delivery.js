// Each move reaches the server at SERVER_URL once, whatever the network does to a request.
import assert from "node:assert/strict";
import test from "node:test";
import { playOldOutbox } from "../../frontend/static/frontend/sync/old-outbox.js";
import { DEAL, MORE, numbered, stock, summaryOf } from "./cut-off.js";
import { newDevice } from "./device.js";
import { seeded } from "./lines.js";

async function sitDown(t) {
  const device = await newDevice(process.env.SERVER_URL);
  t.after(() => device.close());
  return {
    device,
    live: await device.sitDown(DEAL),
    current: () => device.call("GET", "games/current/"),
  };
}

/** Only the next so many reports meet it. */
function meddle(device, times, mishap) {
  device.network = (deliver, path) =>
    path.endsWith("sync/") && times-- > 0 ? mishap(deliver) : deliver();
}

async function untilSent(live) {
  for (let tries = 0; !(await live.sender.flush()); tries++) assert.ok(tries < 50);
}

const lose = () => Promise.reject(new TypeError("lost"));

test("fast input shows at once, and goes as one batch behind the request in flight", async (t) => {
  const { device, live, current } = await sitDown(t);
  const { version } = await current();
  const held = [];
  meddle(device, 1, (deliver) => new Promise((resolve) => held.push(() => resolve(deliver()))));
  for (let count = 0; count < 10; count++) (live.play(stock(1)), await new Promise(setImmediate));
  assert.deepEqual([live.position.waste.length, held.length], [10, 1]);
  held[0]();
  await untilSent(live);
  const game = await current();
  assert.deepEqual([game.moves, game.version], [10, version + 2]);
});

test("a request that lands after a reload plays each move once", async (t) => {
  const { device, live, current } = await sitDown(t);
  const late = [];
  meddle(device, Infinity, (deliver) => (late.push(deliver), lose()));
  for (let count = 0; count < 3; count++) live.play(stock(1));
  device.close();
  const reloaded = await device.sitDown();
  assert.equal((await (await late[0]()).json()).game.moves, 1);
  meddle(device, 0);
  await untilSent(reloaded);
  assert.deepEqual([(await current()).moves, reloaded.store.saved.notice], [3, null]);
});

test("a lost reply is retried, and plays once", async (t) => {
  const { device, live, current } = await sitDown(t);
  meddle(device, 2, (deliver) => deliver().then(lose));
  live.play(stock(1));
  await untilSent(live);
  assert.deepEqual([(await current()).moves, live.game.cursor], [1, 1]);
});

test("no draw is lost or doubled while requests and replies are", async (t) => {
  const { device, live, current } = await sitDown(t);
  const chance = seeded(7);
  device.network = async (deliver) => {
    const response = await (chance() < 0.2 ? lose() : deliver());
    return chance() < 0.2 ? lose() : response;
  };
  for (let count = 0; count < 60; count++) {
    live.play(stock(1));
    if (chance() < 0.5) await live.sender.flush();
  }
  await untilSent(live);
  assert.deepEqual([(await current()).moves, live.game.cursor], [60, 60]);
});

test("a pause in another tab drops no draw", async (t) => {
  const { device, live, current } = await sitDown(t);
  const other = await device.sitDown();
  meddle(device, 1, lose);
  live.play(stock(3));
  other.store.refresh();
  assert.equal(other.game.cursor, 3);
  for (const paused of [true, false]) (other.setPaused(paused), await untilSent(other));
  await untilSent(live);
  assert.deepEqual([(await current()).moves, live.game.cursor], [3, 3]);
});

for (const status of [500, 403]) {
  test(`play goes on behind a proxy that answers ${status}`, async (t) => {
    const { device, live } = await sitDown(t);
    device.network = async () => new Response("<h1>No</h1>", { status });
    live.play(stock(1));
    live.deal(numbered(MORE[0]));
    live.play(stock(2));
    for (let tries = 0; tries < 2; tries++) assert.equal(await live.sender.flush(), false);
    assert.ok(live.sender.trouble);
    meddle(device, 0);
    await untilSent(live);
    assert.deepEqual(await summaryOf(device), [
      [DEAL, "abandoned", 1],
      [MORE[0], "playing", 2],
    ]);
  });
}

for (const [arrived, moves] of [
  [null, 3],
  ["own", 3],
  ["another", 1],
]) {
  test(`moves that 1.0.0 left in storage play once, after request ${arrived}`, async (t) => {
    const { device, live, current } = await sitDown(t);
    const [{ id, version }, draw] = [await current(), { command: "move" }];
    const unsent = { id, version, sent: { id: "own", inputs: [draw] }, queued: [draw, draw] };
    device.items.set("unsent", JSON.stringify(unsent));
    if (arrived)
      await device.call("POST", `games/${id}/move/`, { moves: "draw", request_id: arrived });
    for (let visit = 0; visit < 2; visit++) {
      await live.sender.checkIn();
      await playOldOutbox(live, "unsent");
      await untilSent(live);
      assert.deepEqual([(await current()).moves, device.items.has("unsent")], [moves, false]);
    }
  });
}

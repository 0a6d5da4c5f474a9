// Each way in which this device and the server at SERVER_URL can disagree.
import assert from "node:assert/strict";
import test from "node:test";
import { legalMoves } from "../../frontend/static/frontend/js/engine/rules.js";
import { played } from "../../frontend/static/frontend/js/sync/saved-game.js";
import { refill } from "../../frontend/static/frontend/js/sync/reserve.js";
import { newDevice, twoDevices } from "./device.js";
import { easyDeals, winFrom } from "./lines.js";

const [DEAL, ...MORE] = (function* (deals) {
  for (let count = 0; count < 4; count++) yield deals.next().value;
})(easyDeals());
const numbered = (deal) => ({ kind: "numbered", draw: 1, deal });
const stock = (count) => Array(count).fill("stock");

/** Both have a game with one move in it. Then the phone loses its network. */
async function cutOff(t) {
  const [device, other] = await twoDevices(process.env.SERVER_URL);
  const phone = await device.sitDown(DEAL);
  phone.play(stock(1));
  await phone.sender.flush();
  const laptop = await other.sitDown();
  device.online = false;
  t.after(() => [device, other].forEach((each) => each.close()));
  return {
    device,
    phone,
    laptop,
    async reconnect() {
      await laptop.sender.flush();
      device.online = true;
      await phone.sender.flush(); // which may still have met the dead network
      return phone.sender.checkIn();
    },
    games: async () => (await device.call("GET", "me/export/")).games,
    summary: async () =>
      (await device.call("GET", "me/export/")).games.map(({ deal, status, moves }) => [
        deal,
        status,
        moves.length,
      ]),
  };
}

for (const [here, there] of [
  [5, 2],
  [2, 5],
]) {
  test(`of ${here} and ${there} more moves on one line, the longer stands`, async (t) => {
    const { phone, laptop, reconnect, summary } = await cutOff(t);
    phone.play(stock(here));
    laptop.play(stock(there));
    assert.ok(await reconnect());
    assert.deepEqual([phone.game.cursor, await summary()], [6, [[DEAL, "playing", 6]]]);
  });
}

test("a pause elsewhere is no change", async (t) => {
  const { phone, laptop, reconnect, summary } = await cutOff(t);
  phone.play(stock(3));
  for (const paused of [true, false]) await (laptop.setPaused(paused), laptop.sender.flush());
  assert.ok(await reconnect());
  assert.deepEqual(await summary(), [[DEAL, "playing", 4]]);
});

for (const [choice, moves] of [
  ["here", 4],
  ["there", 1],
]) {
  test(`lines that differ wait for the player, who chooses ${choice}`, async (t) => {
    const { phone, laptop, reconnect, summary } = await cutOff(t);
    phone.play(stock(3));
    laptop.step(-1);
    laptop.play([legalMoves(laptop.position).find((move) => move.includes(">"))]);
    assert.equal(await reconnect(), false);
    assert.deepEqual([phone.game.cursor, phone.store.saved.conflict.line], [4, laptop.game.line]);
    phone.choose(choice);
    await phone.sender.flush();
    await laptop.sender.checkIn();
    assert.deepEqual(played(phone.game), played(laptop.game));
    assert.deepEqual(await summary(), [[DEAL, "playing", moves]]);
  });
}

test("a win is stored as that game if it is still open", async (t) => {
  const { phone, laptop, reconnect, summary } = await cutOff(t);
  phone.play(winFrom(phone.position));
  laptop.play(stock(30));
  assert.ok(await reconnect());
  assert.deepEqual(await summary(), [[DEAL, "won", phone.game.cursor]]);
});

test("else as a game of its own, beside the other device's", async (t) => {
  const { device, phone, laptop, reconnect, summary } = await cutOff(t);
  phone.play(stock(1100)); // too long for one request
  phone.play(winFrom(phone.position));
  laptop.deal(numbered(MORE[0]));
  laptop.play(stock(2));
  assert.ok(await reconnect());
  assert.deepEqual(
    (await summary()).sort(),
    [
      [DEAL, "abandoned", 1],
      [DEAL, "won", phone.game.cursor],
      [MORE[0], "playing", 2],
    ].sort(),
  );
  assert.equal((await device.call("GET", "games/current/")).id, laptop.game.id);
  assert.equal(phone.game.status, "won", "its win stays on its table");
});

test("games that ended offline enter in their order, and leave another device's alone", async (t) => {
  const { device, phone, laptop, reconnect, games } = await cutOff(t);
  for (const [deal, wins] of [
    [MORE[0], true],
    [MORE[1], false],
    [MORE[2], true],
  ]) {
    phone.deal(numbered(deal));
    phone.play(wins ? winFrom(phone.position) : stock(1));
  }
  phone.deal({ kind: "random", draw: 3, deal: 77 });
  laptop.play(stock(2));
  assert.ok(await reconnect());
  const stored = (await games()).map(({ deal, status }) => [deal, status]);
  assert.deepEqual(stored, [
    [DEAL, "playing"],
    [MORE[0], "won"],
    [MORE[1], "abandoned"],
    [MORE[2], "won"],
  ]);
  assert.deepEqual([phone.game.id, phone.game.cursor], [laptop.game.id, 3]);
  const {
    played: count,
    won,
    current_streak: streak,
  } = (await device.call("GET", "stats/")).modes.draw1;
  assert.deepEqual([count, won, streak], [4, 2, 1]);
});

const SPOILED = {
  illegal: (game) => game.line.splice(0, 1, "recycle"),
  malformed: (game) => game.line.splice(0, 1, "shuffle"),
  oversized: (game) => game.line.splice(0, 1, "draw ".repeat(20000)),
};
for (const [flaw, spoil] of Object.entries(SPOILED)) {
  test(`a game that is ${flaw} is told of, and does not block the next`, async (t) => {
    const { device, phone, reconnect, summary } = await cutOff(t);
    for (const deal of MORE.slice(0, 2)) (phone.deal(numbered(deal)), phone.play(stock(2)));
    phone.store.update(({ games }) => spoil(games.find(({ deal }) => deal === MORE[0])));
    assert.ok(await reconnect());
    assert.deepEqual(await summary(), [
      [DEAL, "abandoned", 1],
      [MORE[1], "playing", 2],
    ]);
    assert.equal(device.dropped.length, 1);
  });
}

test("a back-dated request is made again with a time that can be true", async (t) => {
  const { device, phone, reconnect, summary } = await cutOff(t);
  phone.deal(numbered(MORE[0]));
  phone.play(stock(2));
  device.network = (deliver, path, request) => {
    if (!request.body?.includes("dealt_at")) return deliver();
    device.network = (next) => next();
    return device.fetch(path, {
      ...request,
      body: request.body.replace(/"dealt_at":"\d{4}/, '"dealt_at":"2001'),
    });
  };
  assert.ok(await reconnect());
  assert.deepEqual(await summary(), [
    [DEAL, "abandoned", 1],
    [MORE[0], "playing", 2],
  ]);
});

for (const days of [-400, 400]) {
  test(`a device whose clock jumps ${days} days twice loses no game`, async (t) => {
    const { device, phone, reconnect, summary } = await cutOff(t);
    phone.store.update(({ time }) => (time.offset += days * 86400000));
    phone.deal(numbered(MORE[0]));
    phone.play(stock(25));
    assert.ok(await reconnect());
    phone.store.update(({ time }) => (time.offset += days * 86400000));
    phone.play(winFrom(phone.position));
    assert.ok(await reconnect());
    assert.deepEqual((await summary()).map(([, status]) => status).sort(), ["abandoned", "won"]);
    assert.deepEqual(device.dropped, []);
  });
}

test("nothing goes to another player, and it is sent when its own comes back", async (t) => {
  const { device, phone, reconnect, summary } = await cutOff(t);
  const [own, stranger] = [device.token, await newDevice(device.url)];
  phone.play(stock(3));
  device.token = stranger.token;
  for (let tries = 0; tries < 3; tries++) await reconnect();
  assert.deepEqual([await summary(), phone.store.saved.games], [[], []]);
  device.token = own;
  await device.sitDown();
  assert.deepEqual(await summary(), [[DEAL, "playing", 4]]);
});

test("an erased player's games leave the browser", async (t) => {
  const { device, phone, summary } = await cutOff(t);
  phone.play(stock(3));
  await device.call("DELETE", "me/");
  device.token = (await newDevice(device.url)).token;
  device.online = true;
  for (let tries = 0; tries < 3; tries++) await phone.sender.flush();
  const { games, setAside } = phone.store.saved;
  assert.deepEqual([await summary(), games, setAside], [[], [], []]);
});

test("the reserve deals offline until it is empty, and never passes off a random deal", async (t) => {
  const { phone, device, reconnect, games } = await cutOff(t);
  const wanted = { kind: "winnable", draw: 3 };
  device.online = true;
  await refill(phone.store, phone.api, wanted);
  device.online = false;
  const held = phone.store.saved.reserve.winnable.filter(({ draw, level }) => draw === 3 && !level);
  for (let count = 0; count < held.length; count++)
    (phone.deal(phone.find(wanted)), phone.play(stock(1)));
  await assert.rejects(phone.find(wanted));
  assert.ok(await reconnect());
  const stored = (await games()).slice(1).map(({ kind, draw, deal }) => ({ kind, draw, deal }));
  assert.deepEqual(
    stored,
    held.map(({ draw, deal }) => ({ kind: "winnable", draw, deal })),
  );
  const next = await phone.find(wanted);
  assert.ok(!held.some(({ deal }) => deal === next.deal));
});

test("moves keep to a busy server's pace, and a pause does not", async (t) => {
  const { device, phone } = await cutOff(t);
  const sent = [];
  device.online = true;
  device.network = async (deliver, path, request) => {
    if (!path.endsWith("sync/")) return deliver();
    sent.push(JSON.parse(request.body));
    return Response.json({ ...(await (await deliver()).json()), pace_ms: 5000 });
  };
  for (let count = 0; count < 2; count++) await phone.sender.checkIn();
  sent.shift();
  for (let count = 0; count < 3; count++) (phone.play(stock(1)), await new Promise(setImmediate));
  phone.setPaused(true);
  assert.deepEqual(phone.store.saved.games[0].request?.body.status, "paused");
  await phone.sender.flush();
  assert.deepEqual(
    sent.map(({ keep, moves }) => [keep, moves]),
    [
      [1, ""],
      [1, "draw draw draw"],
    ],
  );
});

// Each way in which this device and the server at SERVER_URL can disagree.
import assert from "node:assert/strict";
import test from "node:test";
import { played } from "../../frontend/static/frontend/sync/saved-game.js";
import { refill } from "../../frontend/static/frontend/sync/reserve.js";
import { cutOff, DEAL, MORE, numbered, otherMove, stock } from "./cut-off.js";
import { winFrom } from "./lines.js";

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
    laptop.play([otherMove(laptop)]);
    assert.equal(await reconnect(), false);
    assert.deepEqual([phone.game.cursor, phone.store.saved.conflict.line], [4, laptop.game.line]);
    phone.choose(choice);
    await phone.sender.flush();
    await laptop.sender.checkIn();
    assert.deepEqual(played(phone.game), played(laptop.game));
    assert.deepEqual(await summary(), [[DEAL, "playing", moves]]);
  });
}

test("the chosen line keeps its own clock, and the other device is told", async (t) => {
  const { phone, laptop, reconnect, games } = await cutOff(t, { minutesAgo: 30 });
  phone.play(stock(3));
  laptop.step(-1);
  laptop.play([otherMove(laptop)]);
  laptop.store.update(({ games: [game] }) => (game.elapsed = 20 * 60000));
  await reconnect();
  assert.ok(phone.store.saved.conflict.elapsed_ms >= 20 * 60000);
  laptop.play(stock(1));
  await laptop.sender.flush();
  await phone.sender.hear(await laptop.api.call("GET", "games/current/"));
  await phone.sender.flush();
  assert.deepEqual(phone.store.saved.conflict.line, laptop.game.line, "the question stays current");

  phone.choose("here");
  await phone.sender.flush();
  await laptop.sender.checkIn();
  const times = [phone.game.elapsed, laptop.game.elapsed, (await games())[0].elapsed_ms];
  assert.ok(Math.max(...times) < 10 * 60000, String(times));
  assert.equal(laptop.store.saved.notice, "elsewhere");
});

test("a win stands, and a line that differs is kept but not counted", async (t) => {
  const { phone, laptop, reconnect, summary, results } = await cutOff(t);
  phone.play(winFrom(phone.position));
  laptop.play(stock(30));
  assert.ok(await reconnect());
  assert.deepEqual((await summary()).sort(), [
    [null, "abandoned", 31],
    [DEAL, "won", phone.game.cursor],
  ]);
  assert.deepEqual([await results(), phone.store.saved.notice], [[1, 1], "apart"]);
});

test("a game that was left elsewhere and won here is one win, beside the other's game", async (t) => {
  const { device, phone, laptop, reconnect, summary } = await cutOff(t);
  phone.play(stock(1100)); // too long for one request
  phone.play(winFrom(phone.position));
  laptop.deal(numbered(MORE[0]));
  laptop.play(stock(2));
  assert.ok(await reconnect());
  assert.deepEqual(await summary(), [
    [DEAL, "won", phone.game.cursor],
    [MORE[0], "playing", 2],
  ]);
  assert.equal((await device.call("GET", "games/current/")).id, laptop.game.id);
  assert.equal(phone.game.status, "won", "its win stays on its table");
});

test("when both have dealt, the game that is not chosen counts as one that was left", async (t) => {
  const { phone, laptop, reconnect, summary, results } = await cutOff(t);
  for (const [live, deal] of [
    [phone, MORE[0]],
    [laptop, MORE[1]],
  ])
    (live.deal(numbered(deal)), live.play(stock(2)));
  await reconnect();
  phone.choose("there");
  assert.ok(await phone.sender.flush());
  const expected = [
    [DEAL, "abandoned", 1],
    [MORE[0], "abandoned", 2],
    [MORE[1], "playing", 2],
  ];
  assert.deepEqual((await summary()).sort(), expected.sort());
  assert.deepEqual([await results(), phone.game.id], [[3, 0], laptop.game.id]);
});

for (const other of ["deals", "enters a challenge"]) {
  test(`a Vegas game that goes on here while the other device ${other} costs one stake`, async (t) => {
    const vegas = { ...numbered(DEAL), passes: 1 };
    const { device, phone, laptop, reconnect } = await cutOff(t, { dealt: vegas });
    phone.play(stock(2));
    if (other === "deals") laptop.deal({ ...vegas, deal: MORE[0] });
    else {
      const { id } = await device.call("POST", "challenges/", {
        name: "A",
        start: "anytime",
        deal: 7,
      });
      await device.call("POST", `challenges/${id}/play/`, {});
    }
    await reconnect();
    assert.equal(Boolean(phone.store.saved.conflict.game.challenge), other !== "deals");
    phone.choose("here");
    assert.ok(await phone.sender.flush());
    const { draw1_passes1: mode } = (await device.call("GET", "stats/")).modes;
    assert.deepEqual([mode.played, mode.vegas_bank, phone.game.cursor], [1, -52, 3]);
  });
}

for (const hours of [5, -72]) {
  test(`games played on a clock that is ${hours} hours out keep their order`, async (t) => {
    const { device, phone, reconnect, games } = await cutOff(t);
    phone.store.update(({ time }) => (time.offset += hours * 3600000));
    for (const result of "WWLWLW") {
      phone.deal(numbered(DEAL));
      phone.play(result === "W" ? winFrom(phone.position) : stock(1));
    }
    assert.ok(await reconnect());
    const { results } = await device.call("GET", "games/");
    for (const stored of [await games(), results.reverse()])
      assert.equal(stored.map(({ status }) => (status === "won" ? "W" : "L")).join(""), "LWWLWLW");
    const { draw1 } = (await device.call("GET", "stats/")).modes;
    assert.deepEqual([draw1.current_streak, draw1.best_streak], [1, 2]);
  });
}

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
  test(`a game that is ${flaw} is kept and told of, and does not block the next`, async (t) => {
    const { phone, reconnect, summary } = await cutOff(t);
    for (const deal of MORE.slice(0, 2)) (phone.deal(numbered(deal)), phone.play(stock(2)));
    phone.store.update(({ games }) => spoil(games.find(({ deal }) => deal === MORE[0])));
    assert.ok(await reconnect());
    assert.deepEqual(await summary(), [
      [DEAL, "abandoned", 1],
      [MORE[1], "playing", 2],
    ]);
    const { refused, notice } = phone.store.saved;
    assert.deepEqual([refused.map(({ game }) => game.deal), notice], [[MORE[0]], "refused"]);
  });
}

test("a back-dated request is stored with a time that can be true", async (t) => {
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
    const { phone, reconnect, summary } = await cutOff(t);
    phone.store.update(({ time }) => (time.offset += days * 86400000));
    phone.deal(numbered(MORE[0]));
    phone.play(stock(25));
    assert.ok(await reconnect());
    phone.store.update(({ time }) => (time.offset += days * 86400000));
    phone.play(winFrom(phone.position));
    assert.ok(await reconnect());
    assert.deepEqual((await summary()).map(([, status]) => status).sort(), ["abandoned", "won"]);
    assert.deepEqual(phone.store.saved.refused, []);
  });
}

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

test("two devices never get the same new deal", async (t) => {
  const { device, phone, laptop } = await cutOff(t);
  device.online = true;
  const [wanted, dealt] = [{ kind: "winnable", draw: 1, level: "easy" }, []];
  for (const live of [phone, laptop]) await refill(live.store, live.api, wanted);
  for (const live of [phone, laptop]) dealt.push((await live.find(wanted)).deal);
  assert.notEqual(...dealt);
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

test("no move waits for the pace while another device is open", async (t) => {
  const { device, phone } = await cutOff(t);
  device.online = true;
  device.network = async (deliver) =>
    Response.json({ ...(await (await deliver()).json()), pace_ms: 30000 });
  for (let count = 0; count < 2; count++) await phone.sender.checkIn();
  const beingSent = () => phone.store.saved.games[0].request?.body.moves;
  phone.play(stock(1));
  await new Promise(setImmediate);
  assert.equal(beingSent(), undefined);
  phone.sender.setCompany(true);
  assert.equal(beingSent(), "draw");
  await phone.sender.flush();
});

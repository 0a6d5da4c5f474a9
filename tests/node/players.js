// A browser holds games while its player at SERVER_URL changes: cookies, joins and erasure.
import assert from "node:assert/strict";
import test from "node:test";
import { previewJoin } from "../../frontend/static/frontend/sync/joining.js";
import { sendAgain } from "../../frontend/static/frontend/sync/recent.js";
import { addToPlayer, gamesIn, onOffer } from "../../frontend/static/frontend/sync/set-aside.js";
import { cutOff, DEAL, MORE, numbered, resultsOf, stock, summaryOf } from "./cut-off.js";
import { newDevice } from "./device.js";
import { winFrom } from "./lines.js";

function winTwice(live) {
  live.play(winFrom(live.position));
  live.deal(numbered(MORE[0]));
  live.play(winFrom(live.position));
}

/** As after a reload with the network back. */
function reopen(device) {
  device.close();
  device.online = true;
  return device.sitDown(MORE[2]);
}

test("nothing goes to another player, and it is sent when its own comes back", async (t) => {
  const { device, phone, reconnect, summary } = await cutOff(t);
  const [own, stranger] = [device.cookies, await newDevice(device.url)];
  phone.play(stock(3));
  device.cookies = stranger.cookies;
  for (let tries = 0; tries < 3; tries++) await reconnect();
  assert.deepEqual([await summary(), phone.store.saved.games], [[], []]);
  device.cookies = own;
  await device.sitDown();
  assert.deepEqual(await summary(), [[DEAL, "playing", 4]]);
});

test("an erased player's games leave the browser", async (t) => {
  const { device, phone, summary } = await cutOff(t);
  phone.play(stock(3));
  await device.call("DELETE", "me/");
  device.online = true;
  for (let tries = 0; tries < 3; tries++) await phone.sender.flush();
  const { games, setAside, recent } = phone.store.saved;
  assert.deepEqual([await summary(), games, setAside, recent], [[], [], [], []]);
});

for (const isLookedAt of [false, true]) {
  test(`wins arrive when their browser follows a join${isLookedAt ? " after a visit" : ""}`, async (t) => {
    const { device, other, phone } = await cutOff(t);
    const host = await newDevice(device.url);
    winTwice(phone);
    await other.join({ code: await host.link() });
    await (isLookedAt ? reopen(device) : device.close());
    device.online = true;
    await device.join({ code: await host.link() });
    await reopen(device);
    assert.deepEqual(await resultsOf(host), [2, 2]);
  });
}

test("games from before a lost cookie are offered to the new player, and count once", async (t) => {
  const { device, other, phone } = await cutOff(t);
  winTwice(phone);
  device.cookies.clear();
  const live = await reopen(device);
  const [offer] = onOffer(live.store.saved);
  assert.deepEqual([gamesIn(offer).length, await resultsOf(device)], [2, [0, 0]]);
  live.store.update((saved) => addToPlayer(saved, offer.device));
  assert.ok(await live.sender.flush());
  assert.deepEqual([await resultsOf(device), onOffer(live.store.saved)], [[2, 2], []]);

  await device.join({ code: await other.link() });
  await reopen(device);
  assert.deepEqual(await resultsOf(other), [2, 2]);
});

for (const keep of [false, true]) {
  test(`a recovery link asks once, about every move, and keeps ${keep ? "this" : "that"} game`, async (t) => {
    const { device, phone } = await cutOff(t);
    const code = await device.link({ recovery: true });
    phone.play(stock(6));
    device.cookies.clear();
    let live = await reopen(device);
    live.play(stock(2));
    await live.sender.flush();
    const { here, there } = await previewJoin(live.store, live.api, code);
    assert.deepEqual([here.moves, there.moves], [2, 7]);

    await device.join({ code, keep_game: keep });
    live = await reopen(device);
    assert.deepEqual([live.store.saved.conflict, live.game.cursor], [null, keep ? 2 : 7]);
    assert.deepEqual(await summaryOf(device), [
      [DEAL, keep ? "abandoned" : "playing", 7],
      [MORE[2], keep ? "playing" : "abandoned", 2],
    ]);
  });
}

test("a browser that moves alone brings no game along", async (t) => {
  const { device, other } = await cutOff(t);
  const host = await newDevice(device.url);
  device.online = true;
  await device.join({ code: await host.link(), merge: false });
  const live = await reopen(device);
  assert.deepEqual(
    [await resultsOf(host), await resultsOf(other)],
    [
      [0, 0],
      [1, 0],
    ],
  );
  assert.equal(live.store.saved.notice, "moved");
});

test("a run of refusals for games that the server has is no trouble", async (t) => {
  const { phone, reconnect, games } = await cutOff(t);
  for (let count = 0; count < 6; count++) (phone.play(stock(1)), phone.deal(numbered(DEAL)));
  assert.ok(await reconnect());
  phone.store.update((saved) => sendAgain(saved, 0));
  assert.ok(await phone.sender.checkIn());
  assert.deepEqual([phone.sender.trouble, (await games()).length], [null, 7]);
});

// The server starts on another database, and on an older backup. tests/node/hosted.py runs this.
import assert from "node:assert/strict";
import { DEAL, MORE, numbered, resultsOf, stock, summaryOf } from "./cut-off.js";
import { Device } from "./device.js";
import { host } from "./host.js";
import { winFrom } from "./lines.js";

const { url } = await host("open a new site");

/** A visit with these wins, after which the page is closed. */
async function visit(device, wins, { online = true } = {}) {
  const live = await device.sitDown(DEAL);
  device.online = online;
  for (const deal of wins) (live.deal(numbered(deal)), live.play(winFrom(live.position)));
  await live.sender.flush();
  device.close();
  device.online = true;
  return live;
}

const regular = new Device(url);
await visit(regular, [DEAL]);
await visit(regular, [MORE[0]], { online: false });
await host("use another database");
const astray = await visit(regular, []);
assert.deepEqual([astray.store.saved.notice, await resultsOf(regular)], ["unknown", [0, 0]]);
await host("go back");
const back = await visit(regular, []);
assert.deepEqual([back.store.saved.notice, await resultsOf(regular)], [null, [2, 2]]);

const inPlay = await regular.sitDown();
inPlay.deal(numbered(MORE[1]));
inPlay.play(stock(1));
await inPlay.sender.flush();
const resting = new Device(url);
const idle = await resting.sitDown(DEAL);
const echoed = new Device(url);
const repeater = await echoed.sitDown(DEAL);
const overtaken = new Device(url);
const drawing = await overtaken.sitDown(DEAL);
const [joiner, inviter] = [new Device(url), new Device(url)];
await visit(joiner, [DEAL, MORE[0]]);
await visit(inviter, []);
await host("back up");
await joiner.join({ code: await joiner.link() });
await joiner.join({ code: await inviter.link() });
await visit(joiner, [MORE[1]]);
const delayed = [];
overtaken.network = (deliver, path, request) => {
  if (path.endsWith("sync/"))
    delayed.push(() => overtaken.fetch(path, { ...request, signal: null }));
  return deliver();
};
for (let drawn = 0; drawn < 4; drawn++) (drawing.play(stock(1)), await drawing.sender.flush());
let echo;
echoed.network = (deliver, path, request) => {
  if (path.endsWith("sync/")) echo ??= () => echoed.fetch(path, { ...request, signal: null });
  return deliver();
};
repeater.play(stock(1));
await repeater.sender.flush();
repeater.deal(numbered(MORE[0]));
repeater.play(winFrom(repeater.position));
await visit(echoed, [MORE[1]]);
idle.play(winFrom(idle.position));
idle.deal(numbered(MORE[0]));
await idle.sender.flush();
inPlay.play(winFrom(inPlay.position));
await visit(regular, [MORE[2]]);
const hasty = new Device(url);
const early = await hasty.sitDown(DEAL);
early.store.update(({ time }) => (time.offset += 5 * 3600000));
early.play(winFrom(early.position));
await early.sender.flush();
hasty.close();
const restoredAfter = Date.now();
const [newcomer, leftOpen] = [new Device(url), new Device(url)];
await visit(newcomer, MORE);
const table = await leftOpen.sitDown(DEAL);
table.play(stock(2));
await table.sender.flush();
const before = await summaryOf(regular);

await host("restore");
assert.deepEqual(await resultsOf(regular), [3, 2]);
for (const device of [regular, newcomer]) await visit(device, []);
assert.deepEqual([await summaryOf(regular), await resultsOf(newcomer)], [before, [3, 3]]);
await visit(joiner, []);
assert.deepEqual(await resultsOf(joiner), [3, 3], "a join does not cost a browser its old player");
await visit(hasty, []);
const [resent] = (await hasty.call("GET", "games/")).results;
assert.ok(Date.parse(resent.ended_at) <= restoredAfter, "a fast clock's game keeps its time");
table.play(stock(1));
for (let tries = 0; tries < 3; tries++) await table.sender.flush();
assert.deepEqual(await summaryOf(leftOpen), [[DEAL, "playing", 3]]);
for (let tries = 0; tries < 3; tries++) await idle.sender.checkIn();
assert.deepEqual(await resultsOf(resting), [1, 1]);
assert.equal((await echo()).status, 200);
await visit(echoed, []);
assert.deepEqual(await resultsOf(echoed), [3, 2], "an old request does not hide the restore");
for (let tries = 0; tries < 3; tries++) await drawing.sender.checkIn();
drawing.play(stock(1));
await drawing.sender.flush();
// The four moves came back as one change, so the third request's version is right again.
assert.equal(drawing.game.base.version, 2);
assert.equal((await (await delayed[2]()).json()).error?.code, "stale_version");
assert.deepEqual(await summaryOf(overtaken), [[DEAL, "playing", 5]]);
console.log("All are back.");
process.exit();

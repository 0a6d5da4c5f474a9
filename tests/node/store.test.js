import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { tryOf } from "../../frontend/static/frontend/drills/tries.js";
import { isSolved } from "../../frontend/static/frontend/sync/practice.js";
import { hasUnsentPlay, requestFor } from "../../frontend/static/frontend/sync/outbox.js";
import { bankedBy, positionOf } from "../../frontend/static/frontend/sync/saved-game.js";
import { Store } from "../../frontend/static/frontend/sync/store.js";
import { NO_BACKUP } from "./device.js";

/** A tab's own view of storage, which browsers bring up to date only later. */
function view(text = null) {
  const seen = { text, getItem: () => seen.text, removeItem: () => (seen.text = null) };
  return Object.assign(seen, { setItem: (_, value) => (seen.text = value) });
}
const open = (storage, backup = NO_BACKUP) => new Store("key", () => storage, backup).open();
const use = (deal) => (saved) => saved.reserve.used.push(deal);

test("a change that another tab wrote over unawares is made again, once", async () => {
  const [first, second] = [view(), view()];
  const one = await open(first);
  one.update(use(1));
  second.text = first.text;
  const other = await open(second);
  one.update(use(2));
  other.update(use(3));
  first.text = second.text;
  one.refresh();
  second.text = first.text;
  other.refresh();
  assert.deepEqual(
    [one.saved.reserve.used, other.saved.reserve.used],
    [
      [1, 3, 2],
      [1, 3, 2],
    ],
  );
});

test("erasing is not taken for a lost change", async () => {
  const storage = view();
  const [one, other] = [await open(storage), await open(storage)];
  one.update(use(1));
  other.erase();
  one.refresh();
  assert.deepEqual([storage.text, one.saved.reserve.used], [null, []]);
});

test("with storage blocked or full, it goes on in memory and says so", async () => {
  const full = { ...view(), setItem: () => assert.fail("full") };
  for (const store of [await open(full), await new Store("key", assert.fail, NO_BACKUP).open()]) {
    store.update(use(1));
    store.update(use(2));
    assert.deepEqual([store.saved.reserve.used, store.lasting], [[1, 2], false]);
  }
});

test("the newer of the two copies is used, and a damaged one is passed over", async () => {
  const copies = [];
  const store = await open(view(), { ...NO_BACKUP, put: (text) => copies.push(text) });
  for (const deal of [1, 2]) store.update(use(deal));
  for (const [main, copy] of [copies, copies.toReversed(), ["{oops", copies[1]]]) {
    const reopened = await open(view(main), { ...NO_BACKUP, get: async () => copy });
    assert.deepEqual(reopened.saved.reserve.used, [1, 2]);
  }
});

test("what release 1.1.0 stored opens whole", async () => {
  const text = readFileSync(new URL("../data/releases/1.1.0.saved.json", import.meta.url), "utf8");
  const { saved } = await open(view(text));
  const [left, game] = saved.games;
  assert.ok(hasUnsentPlay(saved));
  assert.deepEqual([left.status, left.cursor, saved.options.scoring], ["abandoned", 20, "vegas"]);
  assert.deepEqual(positionOf(game).waste, ["3S", "2D", "3D", "8D", "TC", "4H"]);
  assert.equal(saved.banks.draw3_passes3 + bankedBy(game), -94);
  const { body } = requestFor(saved, game, { id: "request", tab: "tab", running: true });
  assert.deepEqual([body.start.passes, body.moves, body.cursor], [3, "draw draw draw", 2]);
});

test("what release 1.3.0 stored opens whole", async () => {
  const text = readFileSync(new URL("../data/releases/1.3.0.saved.json", import.meta.url), "utf8");
  const { saved } = await open(view(text));
  const [game] = saved.games;
  assert.deepEqual([game.kind, game.cursor, hasUnsentPlay(saved)], ["custom", 2, true]);
  assert.equal(saved.drills.unsent.filter((id) => isSolved(saved, id)).length, 1);
  const [mistake] = saved.drills.mistakes;
  const [{ moves }] = mistake.tries;
  assert.ok(tryOf(mistake, moves.at(-1), moves.length - 1).right);
});

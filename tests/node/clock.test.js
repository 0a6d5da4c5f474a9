import assert from "node:assert/strict";
import test from "node:test";
import { Clock } from "../../frontend/static/frontend/sync/clock.js";

test("only time in sight and in play counts, and two tabs never add up", (t) => {
  let now = 0;
  t.mock.method(performance, "now", () => now);
  const clock = new Clock();
  const game = { key: "a", status: "playing", startedAt: null, elapsed: 0 };
  const after = (seconds, visible = true) => (
    (now += seconds * 1000),
    clock.read(game, visible) / 1000
  );
  assert.deepEqual([after(0), after(5)], [0, 0], "before the first move");
  game.startedAt = 1;
  assert.deepEqual([after(0), after(3), after(2, false), after(9), after(1)], [0, 3, 5, 5, 6]);
  game.elapsed = 7000; // from another tab
  assert.equal(after(1), 7);
  assert.equal(after(3600), 22, "a device that slept");
  Object.assign(game, { status: "paused", elapsed: 22000 });
  assert.deepEqual([after(1), after(9)], [22, 22]);
});

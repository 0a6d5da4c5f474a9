import assert from "node:assert/strict";
import { test } from "node:test";
import { termsOf } from "../../frontend/static/frontend/sync/outbox.js";
import {
  beginRound,
  isSolved,
  noteResult,
  roundOf,
} from "../../frontend/static/frontend/sync/practice.js";
import { newGame } from "../../frontend/static/frontend/sync/saved-game.js";
import { nothingSaved } from "../../frontend/static/frontend/sync/saved.js";

const COURSE = [..."abcdefghijkl"].map((id) => ({ id }));
const MONDAY = { day: "Monday", language: "en" };
const idsIn = (saved) => saved.practice.round.drills.map(({ id }) => id).join("");

test("a round is the server's choice, filled up with what is at hand", () => {
  const saved = nothingSaved();
  Object.assign(saved.drills, { solved: ["a"], mistakes: [{ id: "M" }, { id: "X" }] });
  saved.practice.upcoming = [{ id: "X" }, { id: "Y" }];
  beginRound(saved, MONDAY, COURSE);
  assert.equal(idsIn(saved), "XYMbc");
  assert.equal(roundOf(saved, MONDAY), saved.practice.round);
  assert.equal(roundOf(saved, { ...MONDAY, day: "Tuesday" }), null);
});

test("a missed drill is not solved by trying again, and returns the next day with no network", (t) => {
  t.mock.timers.enable({ apis: ["Date"], now: 1e12 });
  const saved = nothingSaved();
  beginRound(saved, MONDAY, COURSE);
  for (const solved of [false, false, true]) noteResult(saved, "c", solved);
  noteResult(saved, "a", true);
  assert.deepEqual(saved.practice.round.results, { c: false, a: true });
  assert.deepEqual([saved.practice.unsentMisses, saved.drills.unsent], [["c"], ["a"]]);
  beginRound(saved, MONDAY, COURSE);
  assert.equal(idsIn(saved), "bdefg");
  t.mock.timers.tick(24 * 3600_000);
  beginRound(saved, MONDAY, COURSE);
  assert.equal(idsIn(saved), "cbdef");
  noteResult(saved, "c", true);
  assert.ok(isSolved(saved, "c"));
});

test("a report names the moves that were advised, and no other at their numbers", () => {
  const game = newGame("id", { draw: 1, kind: "numbered", deal: 1 }, 0);
  Object.assign(game, {
    line: ["draw", "7H>t2", "draw", "AS>f"],
    advised: "1:draw 2:7H>t5 4:AS>t1",
  });
  assert.deepEqual(termsOf({ games: [game] }).advised, [1, 2]);
});

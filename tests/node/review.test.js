import assert from "node:assert/strict";
import { test } from "node:test";
import {
  lessonsOf,
  momentsOf,
  outcomeOf,
  retryFrom,
} from "../../frontend/static/frontend/review/findings.js";

const mistake = (move, cost, tip, reason = "weaker_move") => ({
  move,
  cost,
  tip,
  reason,
  kind: "mistake",
});
const LEFT = mistake(61, 0.6, "ask", "left_game");
const analysisOf = (moments, more) => ({
  moments,
  advised: [],
  deal_verdict: "winnable",
  losing_move: null,
  ...more,
});

function opening(analysis, isWon = false) {
  const [outcome, moment] = outcomeOf(analysis, momentsOf(analysis), isWon);
  return [outcome, moment?.move];
}

test("a habit that comes up again is one lesson, and the costliest lesson opens the review", () => {
  const moments = [mistake(3, 0.1, "wait"), mistake(9, 0.25, "king"), mistake(20, 0.2, "wait")];
  moments.push(mistake(30, 0.07, null), mistake(40, 0.06, null));
  const moves = lessonsOf(moments).map((own) => own.map(({ move }) => move));
  assert.deepEqual(moves, [[20, 3], [9], [30], [40]]);
  assert.deepEqual(opening(analysisOf(moments), true), ["won_anyway", 20]);
  assert.deepEqual(opening(analysisOf(moments, { losing_move: 9 })), ["fatal", 9]);
});

test("leaving is blamed only if a win was left", () => {
  assert.deepEqual(opening(analysisOf([LEFT])), ["left", 61]);
  assert.deepEqual(opening(analysisOf([LEFT], { losing_move: 12 })), ["unlucky", 12]);
  assert.deepEqual(opening(analysisOf([LEFT], { deal_verdict: "unwinnable" })), [
    "unwinnable",
    undefined,
  ]);
  // The verdict is kept back while a restart is in play.
  assert.deepEqual(opening(analysisOf([LEFT], { deal_verdict: null })), ["clean", undefined]);
});

test("a review never opens after the last win has gone, and a retry starts before it", () => {
  const analysis = analysisOf([mistake(40, 0.5, "wait")], { losing_move: 12 });
  assert.deepEqual(opening(analysis), ["unlucky", 12]);
  assert.equal(momentsOf(analysis).at(-1).hindsight, "late");
  assert.deepEqual(
    [39, 11, 5].map((at) => retryFrom(analysis, at)),
    [11, 11, 5],
  );
  assert.equal(retryFrom(analysisOf([], { deal_verdict: "unwinnable" }), 5), null);
  analysis.moments.unshift(mistake(4, 0.07, "king"));
  assert.deepEqual(opening(analysis), ["costliest", 4]);
});

test("a hint that lost the game is owned up to", () => {
  assert.deepEqual(opening(analysisOf([], { losing_move: 7, advised: [7] })), ["advised", 7]);
});

// Replays the Python engine's cases, which come on standard input.
import assert from "node:assert/strict";
import { createInterface } from "node:readline";
import test from "node:test";
import { bestPlaces, resolve, safeCards } from "../../frontend/static/frontend/engine/best.js";
import { bestFinish } from "../../frontend/static/frontend/engine/best-finish.js";
import { deal, numberedDeck } from "../../frontend/static/frontend/engine/deal.js";
import { canFinish, finishingLine } from "../../frontend/static/frontend/engine/finish.js";
import { hint, plan } from "../../frontend/static/frontend/engine/hint.js";
import { Line, MAX_MOVES } from "../../frontend/static/frontend/engine/line.js";
import { parsePosition } from "../../frontend/static/frontend/engine/notation.js";
import { legalMoves, play } from "../../frontend/static/frontend/engine/rules.js";
import { vegas } from "../../frontend/static/frontend/engine/score.js";

function outcome(position, move) {
  try {
    return play(position, resolve(position, move))[1].move;
  } catch (illegal) {
    return illegal.reason;
  }
}

const countLines = (position, depth) =>
  depth
    ? legalMoves(position).reduce(
        (sum, move) => sum + countLines(play(position, move)[0], depth - 1),
        0,
      )
    : 1;

test("the two engines agree", async () => {
  const seen = { positions: 0, trees: 0, finishes: 0, reasons: new Set(), refusals: new Set() };
  let line, moves;
  for await (const text of createInterface({ input: process.stdin })) {
    const { start, then, lines, recycles, position: written, ...expected } = JSON.parse(text);
    if (start) {
      if (start.deal) assert.equal(numberedDeck(start.deal).join(" "), start.deck);
      line = new Line(deal(start.deck.split(" "), start));
      moves = start.moves?.split(" ").filter(Boolean) ?? [];
      continue;
    }
    const position = line.at(moves);
    const legal = legalMoves(position);
    assert.deepEqual(position, parsePosition(written, position, recycles));
    const found = {
      legal,
      standard: line.scoreAt(moves),
      vegas: vegas(position),
      best: bestPlaces(position, legal),
      safe: safeCards(position, legal),
      tries: Object.fromEntries(Object.keys(expected.tries).map((m) => [m, outcome(position, m)])),
      hint: hint(position),
      plan: plan(position),
      finish: finishingLine(position),
      canFinish: canFinish(position, MAX_MOVES),
      ...(expected.bestFinish && { bestFinish: bestFinish(position) }),
    };
    assert.deepEqual({ written, ...found }, { written, ...expected });
    if (lines)
      assert.deepEqual(
        [1, 2, 3, 4].map((depth) => countLines(position, depth)),
        lines,
      );
    if (then === "undo") moves.pop();
    else {
      assert.deepEqual(Object.values(play(position, then[0])[1]), then);
      moves.push(then[0]);
    }
    seen.positions++;
    seen.trees += Number(Boolean(lines));
    seen.finishes += Number(found.canFinish);
    seen.reasons.add(found.hint.reason);
    for (const each of Object.values(found.tries))
      if (/^[a-z]+_|covered/.test(each)) seen.refusals.add(each);
  }
  console.log(
    JSON.stringify({ ...seen, reasons: seen.reasons.size, refusals: seen.refusals.size }),
  );
});

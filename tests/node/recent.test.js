import assert from "node:assert/strict";
import test from "node:test";
import { keepRecent, sendAgain } from "../../frontend/static/frontend/js/sync/recent.js";
import { nothingSaved } from "../../frontend/static/frontend/js/sync/saved.js";

const copy = (id, moves) => {
  const line = moves.split(" ");
  return { id, origin: "first", line, cursor: line.length, status: "abandoned", startedAt: 1 };
};

test("a copy with a line of its own stays among the last games, and a shorter one goes", () => {
  const saved = nothingSaved();
  keepRecent(saved, copy("short", "draw"));
  keepRecent(saved, copy("from a file", "draw AS>f"));
  keepRecent(saved, copy("first", "draw draw draw"));
  keepRecent(saved, copy("first", "draw draw"));
  saved.games = [copy("first", "draw draw")];
  sendAgain(saved, 0);
  assert.deepEqual(
    saved.games.map(({ id }) => id),
    ["from a file", "first"],
  );
});

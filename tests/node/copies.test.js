import assert from "node:assert/strict";
import test from "node:test";
import { choose, reconcile } from "../../frontend/static/frontend/sync/conflicts.js";
import { requestFor } from "../../frontend/static/frontend/sync/outbox.js";
import { keepRecent, sendAgain } from "../../frontend/static/frontend/sync/recent.js";
import { nothingSaved } from "../../frontend/static/frontend/sync/saved.js";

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

test("one copy's version is never sent as that of another", () => {
  const record = (id, origin, status, line) => ({
    game: { id, status, version: 1, moves: line.length },
    origin,
    line,
  });
  const saved = nothingSaved();
  const base = { version: 1, line: ["draw"], cursor: 1, status: "playing" };
  saved.games = [
    { ...copy("first", "draw draw"), status: "playing", dealtAt: 1, elapsed: 0, base },
  ];
  const joined = record("joined", "first", "abandoned", ["draw", "AS>f"]);
  reconcile(saved, joined, record("next", "next", "playing", ["draw"]));
  choose(saved, "here");
  const { body } = requestFor(saved, saved.games[0], { id: "request", tab: "", running: true });
  assert.deepEqual([saved.games[0].id, body.version], ["joined", undefined]);
});

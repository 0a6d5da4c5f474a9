import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import test from "node:test";
import { LAST_DEAL } from "../../frontend/static/frontend/engine/deal.js";
import { sha256 } from "../../frontend/static/frontend/engine/sha256.js";
import { randomDeal } from "../../frontend/static/frontend/sync/ids.js";

test("the digest is SHA-256 at every length that fits a block", () => {
  for (let length = 0; length <= 55; length++) {
    const text = "999999999999:7H".repeat(4).slice(0, length);
    assert.equal(sha256(text), createHash("sha256").update(text).digest("hex"));
  }
});

test("random deals are deal numbers from the whole range", () => {
  const deals = Array.from({ length: 200 }, randomDeal);
  assert.ok(deals.every((deal) => Number.isInteger(deal) && deal >= 1 && deal <= LAST_DEAL));
  assert.equal(new Set(deals).size, 200);
  assert.ok(deals.some((deal) => deal > LAST_DEAL / 2));
});

import assert from "node:assert/strict";
import test from "node:test";

globalThis.document = {
  getElementById: () => ({ textContent: '{"messages": {}, "forms": ""}' }),
  documentElement: { lang: "en", dataset: {} },
};
const { formatPercent } = await import("../../frontend/static/frontend/ui/i18n.js");

test("a share is rounded to all or nothing only if it is", () => {
  assert.deepEqual([0, 0.0004, 0.004, 0.25, 0.995, 0.9996, 1].map(formatPercent), [
    "0%",
    "0.04%",
    "0.4%",
    "25%",
    "99.5%",
    "99.96%",
    "100%",
  ]);
});

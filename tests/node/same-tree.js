// Reads [name, source, served] triples, and fails unless both scripts have one syntax tree.
import assert from "node:assert/strict";
import { json } from "node:stream/consumers";
import { parse } from "../../frontend/node_modules/acorn/dist/acorn.mjs";

const HASH_IN_IMPORT = /^("?\..*)\.[0-9a-f]{12}(\.js"?)$/;

/** Without the places in the text, and the hashes that imported files gain. */
function treeOf(script) {
  const tree = parse(script, { ecmaVersion: "latest", sourceType: "module" });
  const text = JSON.stringify(tree, (key, value) => {
    if (key === "start" || key === "end") return undefined;
    if (typeof value === "bigint") return String(value);
    return typeof value === "string" ? value.replace(HASH_IN_IMPORT, "$1$2") : value;
  });
  return JSON.parse(text);
}

const scripts = await json(process.stdin);
for (const [name, source, served] of scripts)
  assert.deepEqual({ name, tree: treeOf(served) }, { name, tree: treeOf(source) });
console.log(scripts.length);

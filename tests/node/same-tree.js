// Reads [name, source, served] triples, and fails unless both files have one syntax tree.
import assert from "node:assert/strict";
import { json } from "node:stream/consumers";
import { parse } from "../../frontend/node_modules/acorn/dist/acorn.mjs";
import postcss from "../../frontend/node_modules/postcss/lib/postcss.mjs";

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

/** Without the comments, the indentation, and the hashes that pictures gain. */
function rulesOf({ type, nodes, selector, name, params, prop, value, important }) {
  const own = [type, selector, name, params, prop, value, important].map((part) =>
    String(part)
      .replace(/\s+/g, " ")
      .replace(/\.[0-9a-f]{12}\.svg/g, ".svg"),
  );
  return [own, nodes?.filter((node) => node.type !== "comment").map(rulesOf)];
}

const files = await json(process.stdin);
for (const [name, source, served] of files) {
  const read = name.endsWith(".css") ? (text) => rulesOf(postcss.parse(text)) : treeOf;
  assert.deepEqual({ name, tree: read(served) }, { name, tree: read(source) });
}
console.log(files.length);

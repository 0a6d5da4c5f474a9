import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import globals from "globals";
import project from "./package.json" with { type: "json" };

const SCRIPTS = "frontend/static/frontend";
/** A folder may import from the rows above its own, and from no other folder in its row. */
const LAYERS = [
  ["engine"],
  ["sync"],
  ["ui"],
  ["board", "typed"],
  ["table"],
  ["challenge", "daily", "lesson"],
  ["stats"],
  ["data", "drills", "embed", "home", "join", "review", "site", "trophies"],
];

/** Members that our oldest browsers lack. The compat plugin sees only globals and their members. */
const TOO_NEW = [
  "checkVisibility",
  "showPopover",
  "togglePopover",
  "startViewTransition",
  "groupBy",
  "withResolvers",
  "fromAsync",
  "setHTMLUnsafe",
  "computedStyleMap",
  "requestClose",
  "moveBefore",
];

const importRules = LAYERS.flatMap((row, at) =>
  row.map((folder) => {
    const barred = LAYERS.slice(at).flat();
    if (["board", "typed"].includes(folder)) barred.push("sync");
    const regex = `^\\.\\./(${barred.join("|")})/`;
    const message = "Imports run one way: see docs/architecture.md.";
    return {
      files: [`${SCRIPTS}/${folder}/**`],
      rules: { "no-restricted-imports": ["error", { patterns: [{ regex, message }] }] },
    };
  }),
);

export default [
  { ignores: [".venv/", "**/node_modules/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error", "no-shadow": "error" } },
  // The engine gets no globals at all, and sync/ only those that Node has too.
  {
    ignores: [`${SCRIPTS}/{engine,sync}/**`, "tests/node/**"],
    languageOptions: { globals: globals.browser },
  },
  {
    files: [`${SCRIPTS}/sync/**`],
    languageOptions: { globals: globals["shared-node-browser"] },
  },
  { files: ["tests/node/**"], languageOptions: { globals: globals.node } },
  {
    files: [`${SCRIPTS}/*/*.js`],
    plugins: { compat },
    settings: { targets: project.browserslist, lintAllEsApis: true },
    rules: {
      "compat/compat": "error",
      "no-restricted-properties": ["error", ...TOO_NEW.map((property) => ({ property }))],
    },
  },
  ...importRules,
];

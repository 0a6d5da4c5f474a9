import project from "./package.json" with { type: "json" };

const allow = { prefix: true, partialImplementation: true };

export default {
  plugins: ["stylelint-browser-compat"],
  rules: {
    // The plugin does not look inside values or at nesting.
    "function-disallowed-list": ["light-dark", "round", "mod", "rem", "pow", "sqrt", "linear", "anchor", "calc-size"],
    "max-nesting-depth": 0,
"plugin/browser-compat": [true, { allow, browserslist: project.browserslist }] },
};

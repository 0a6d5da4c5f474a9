import project from "./package.json" with { type: "json" };

/** Each is for the browsers that have it, and the others lose nothing. */
const features = ["properties.text-size-adjust", "properties.-webkit-tap-highlight-color", "properties.-webkit-touch-callout", "properties.forced-color-adjust", "selectors.-webkit-progress-bar", "selectors.-webkit-progress-value", "selectors.-moz-progress-bar"];
const allow = { features, prefix: true, partialImplementation: true };

export default {
  plugins: ["stylelint-browser-compat"],
  rules: {
    // The plugin does not look inside values or at nesting.
    "function-disallowed-list": ["light-dark", "round", "mod", "rem", "pow", "sqrt", "linear", "anchor", "calc-size"],
    "max-nesting-depth": 0,
"plugin/browser-compat": [true, { allow, browserslist: project.browserslist }] },
};

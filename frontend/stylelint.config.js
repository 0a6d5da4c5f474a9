/** Newer features that only add polish where they exist. */
const OPTIONAL = [];

export default {
  plugins: ["stylelint-browser-compat"],
  rules: {
    "plugin/browser-compat": [
      true,
      { allow: { features: OPTIONAL, prefix: true, partialImplementation: true }, browserslist: ["ios_saf >= 16.2", "chrome >= 111", "firefox >= 121"] },
    ],
  },
};

import js from "@eslint/js";
import globals from "globals";

const strict = {
  ...js.configs.recommended.rules,
  eqeqeq: ["error", "always", { null: "ignore" }],
  "no-shadow": "error",
  "no-var": "error",
  "prefer-const": "error",
  // A program and its output are only ever text, so nothing may parse a string as markup.
  "no-restricted-properties": [
    "error",
    ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
  ],
};

export default [
  // Lessons and recorded programs break rules on purpose.
  { ignores: ["**/target/", "examples/", "benches/", "tests/*", "!tests/browser/"] },
  {
    files: ["jsloop/src/explain/page/*.js", "jsloop-playground/page/*.js"],
    languageOptions: { globals: globals.browser },
    rules: strict,
  },
  {
    // Each is the body of a function, which the engine calls with `host` and `load`.
    files: ["jsloop-js/src/**/*.js"],
    languageOptions: {
      sourceType: "commonjs",
      globals: { host: "readonly", load: "readonly" },
    },
    // A setter is often an arrow function, whose value is ignored.
    rules: { ...js.configs.recommended.rules, eqeqeq: strict.eqeqeq, "no-setter-return": "off" },
  },
  {
    files: ["tests/browser/*.mjs", "eslint.config.mjs"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
    rules: strict,
  },
];

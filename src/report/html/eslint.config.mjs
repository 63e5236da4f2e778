// The page joins these scripts into one, so each file lists what it shares in
// `global` and `exported` comments. .ci/lint-report installs the packages.
import { createRequire } from "node:module";

const require = createRequire(import.meta.url);
const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML", "write"].map((property) => ({
  property,
  message: "Users' text must stay text: build nodes with html() or svg().",
}));

export default [
  require("@eslint/js").configs.recommended,
  {
    files: ["**/*.js"],
    languageOptions: { sourceType: "script", globals: require("globals").browser },
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-restricted-properties": ["error", ...markup],
      "no-var": "error",
      "prefer-const": "error",
    },
  },
];

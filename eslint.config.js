import js from "@eslint/js";
import redos from "eslint-plugin-redos";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: ["error", "smart"], "no-var": "error", "prefer-const": ["error", { destructuring: "all" }] } },
  {
    files: ["war/ui/static/*.js"],
    languageOptions: { ecmaVersion: 2023, globals: globals.browser },
    plugins: { redos },
    rules: { "redos/no-vulnerable": ["error", { ignoreErrors: false }] },
  },
  { files: ["tests/**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];

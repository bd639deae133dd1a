import css from "@eslint/css";
import js from "@eslint/js";
import redos from "eslint-plugin-redos";
import globals from "globals";
import { parser } from "typescript-eslint";
import scripts from "./tests/lint/scripts.js";
import styles from "./tests/lint/styles.js";

const oldest = { rules: { scripts, styles } };

export default [
  { linterOptions: { reportUnusedDisableDirectives: "error" } },
  {
    files: ["**/*.js"],
    rules: {
      ...js.configs.recommended.rules,
      eqeqeq: ["error", "smart"],
      "no-var": "error",
      "prefer-const": ["error", { destructuring: "all" }],
    },
  },
  {
    files: ["war/**/*.js"],
    languageOptions: { globals: globals.browser, parser, parserOptions: { projectService: true } },
    plugins: { oldest, redos },
    rules: { "oldest/scripts": "error", "redos/no-vulnerable": ["error", { ignoreErrors: false, timeout: null }] },
  },
  {
    files: ["war/**/*.css"],
    language: "css/css",
    plugins: { css, oldest },
    rules: { "oldest/styles": "error" },
  },
  { files: ["tests/**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];

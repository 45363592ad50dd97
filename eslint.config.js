import { fileURLToPath } from "node:url";

import js from "@eslint/js";
import globals from "globals";

import addresses from "./tools/eslint-addresses.js";
import imports from "./tools/eslint-imports.js";

/** Each folder of web/js may import only from those in later rows. */
const LAYERS = [
  ["main.js", "text-page.js"],
  ["features"],
  ["contests"],
  ["app"],
  ["table"],
  ["board", "ui"],
  ["i18n", "game"],
  ["player", "planner"],
  ["api", "rules"],
];

// Users' text must stay text, so nothing is ever parsed as markup.
const MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property }));
const ADDRESS = "The site may be mounted under a path: use api/site.js.";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-console": "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  {
    files: ["web/js/**"],
    plugins: { spider: { rules: { addresses, imports } } },
    rules: {
      "spider/addresses": "error",
      "spider/imports": [
        "error",
        { root: fileURLToPath(new URL("web/js", import.meta.url)), layers: LAYERS },
      ],
      "no-restricted-syntax": [
        "error",
        {
          selector: "TemplateLiteral TemplateLiteral",
          message: "rjsmin would take the spaces out of a nested template.",
        },
        {
          selector:
            "ExportNamedDeclaration > VariableDeclaration[kind='let'], ExportAllDeclaration",
          message: "The server joins modules, which keeps only named exports that never change.",
        },
        {
          selector: "AwaitExpression:not(:function *)",
          message: "The server joins modules into functions that cannot wait.",
        },
      ],
      "no-restricted-properties": [
        "error",
        ...MARKUP,
        ...["origin", "pathname"].map((property) => ({
          object: "location",
          property,
          message: ADDRESS,
        })),
      ],
    },
  },
  { files: ["web/js/api/site.js"], rules: { "no-restricted-properties": ["error", ...MARKUP] } },
  {
    files: ["web/old-browser.js"],
    languageOptions: { ecmaVersion: 5, sourceType: "script" },
    rules: { "no-var": "off", "no-unused-vars": ["error", { caughtErrors: "none" }] },
  },
  { files: ["web/worker/**"], languageOptions: { globals: { release: "readonly" } } },
  { files: ["web/tests/**", "tools/**"], languageOptions: { globals: globals.node } },
];

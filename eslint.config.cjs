const js = require("@eslint/js");
const globals = require("globals");

module.exports = [
  js.configs.recommended,
  { languageOptions: { globals: globals.browser, sourceType: "script" } },
  // This one ends the module that the others are joined into.
  { files: ["**/desk.js"], languageOptions: { sourceType: "module" } },
];

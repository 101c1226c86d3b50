import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(
  globalIgnores(["**/dist"]),
  js.configs.recommended,
  typescript.configs.strict,
  // Scripts are checked by tsc, and tests name the globals of both Node and the page.
  { files: ["**/*.js"], rules: { "no-undef": "off" } },
  { files: ["**/*.ts"], rules: { "@typescript-eslint/explicit-module-boundary-types": "error" } },
);

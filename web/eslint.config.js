import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(
  js.configs.recommended,
  typescript.configs.strictTypeChecked,
  typescript.configs.stylisticTypeChecked,
  { languageOptions: { parserOptions: { projectService: true } } },
  // TypeScript checks these files' names too, and knows the browser's.
  { files: ["bench/*.js", "test/support/*.js"], rules: { "no-undef": "off" } },
);

export { codeMode } from "./code-mode.ts";

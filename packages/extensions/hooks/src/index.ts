export { hooksOfPlugin, hookVariables } from "./discover.ts";
export { Hooks } from "./hooks.ts";
export { saveHookState } from "./trust.ts";

export { hooksOfPlugin } from "./discover.ts";
export { Hooks } from "./hooks.ts";
export { saveHookState } from "./trust.ts";
export { hookVariables } from "./discover.ts";

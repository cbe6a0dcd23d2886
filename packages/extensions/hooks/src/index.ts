export { hooksOfPlugin, hookVariables } from "./discover.ts";
export { Hooks } from "./hooks.ts";
export { hookRemovalEdit, jsonWithoutHook } from "./remove.ts";
export { hookSeenAs, saveHookState } from "./trust.ts";

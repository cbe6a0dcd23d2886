export * from "./folders.ts";
export * from "./requirements.ts";
export * from "./until.ts";

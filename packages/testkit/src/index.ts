export * from "./folders.ts";
export * from "./model/index.ts";
export * from "./requirements.ts";
export * from "./until.ts";

export * from "./model.ts";
export * from "./model-error.ts";

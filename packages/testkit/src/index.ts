export * from "./app.ts";
export * from "./folders.ts";
export * from "./model/index.ts";
export * from "./program.ts";
export * from "./project.ts";
export * from "./requirements.ts";
export * from "./samples.ts";
export * from "./until.ts";

export type * from "./extension.ts";
export type * from "./ports.ts";

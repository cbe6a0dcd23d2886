export type * from "./contribution.ts";
export type * from "./extension.ts";
export type * from "./ports.ts";

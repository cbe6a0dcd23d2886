export { Checkpoints } from "./checkpoints.ts";
export type { Undoer } from "./undo/undo.ts";

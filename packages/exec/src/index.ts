export type { ExecOptions } from "./options.ts";
export { runExec } from "./run.ts";

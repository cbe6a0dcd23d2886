export { findPrograms, isExecutable } from "@codex/config";

/** For our own helpers, which run outside the sandbox and so must not come from a folder that a project controls. */
export const SYSTEM_PATH = "/usr/bin:/bin:/run/current-system/sw/bin";

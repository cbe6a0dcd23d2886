import { trustedProgram } from "@codex/config";
import type { HelperPlace } from "./catalog.ts";

/** The first of `names` on PATH that no sandboxed command could have put there, for a program that runs outside the sandbox. */
export function findInstalled(names: string[], { cwd, env }: HelperPlace): string | undefined {
  return trustedProgram(names, { cwd, env })?.program;
}

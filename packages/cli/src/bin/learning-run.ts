// A code cache also notes which functions ran often, and each later start compiles those to machine code at once. After a
// long run that is most of them, and takes longer than it saves a short one. So such a run only asks for a learning run:
// the next one, which goes without V8's baseline compiler and so leaves no notes.
import { existsSync, unlinkSync } from "node:fs";

/** Its presence is the request. */
export const requestFile = (cacheFile: string): string => `${cacheFile}.learn`;

/** True if this is a learning run. Of several that start at once, only one is. */
export function beginLearning(cacheFile: string): boolean {
  if (!existsSync(requestFile(cacheFile))) return false;
  try {
    unlinkSync(requestFile(cacheFile));
  } catch {
    return false;
  }
  setFlag("--no-sparkplug");
  return true;
}

/** V8 takes a cache only under the flags with which it was made. */
export function endLearning(): void {
  setFlag("--sparkplug");
}

function setFlag(flag: string): void {
  process.getBuiltinModule("node:v8").setFlagsFromString(flag);
}

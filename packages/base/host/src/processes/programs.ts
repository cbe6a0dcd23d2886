import { accessSync, constants } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import { isFile } from "../files/stats.ts";

/** A `PATH` for helpers that run outside the sandbox, and so must not come from a folder that a project controls. */
export const SYSTEM_PATH = "/usr/bin:/bin:/run/current-system/sw/bin";

export function isExecutable(path: string): boolean {
  if (!isFile(path)) return false;
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** The executables called `name` in the absolute folders of `searchPath`, in order. */
export function* findPrograms(name: string, searchPath: string): Generator<string, undefined> {
  for (const folder of searchPath.split(delimiter)) {
    const path = join(folder, name);
    if (isAbsolute(folder) && isExecutable(path)) yield path;
  }
}

import { accessSync, constants } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import { isFile } from "../files/stats.ts";
import { IS_WINDOWS } from "../windows/platform.ts";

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

/** The names that a program's file can have. On Windows, a file with no ending is a script for another system. */
export function programFiles(name: string): string[] {
  if (!IS_WINDOWS || /\.(com|exe|bat|cmd)$/i.test(name)) return [name];
  return [".exe", ".com", ".cmd", ".bat"].map((ending) => name + ending);
}

/** The executables called `name` in the absolute folders of `searchPath`, in order. */
export function* findPrograms(name: string, searchPath: string): Generator<string, undefined> {
  for (const folder of searchPath.split(delimiter)) {
    if (!isAbsolute(folder)) continue;
    for (const file of programFiles(name)) if (isExecutable(join(folder, file))) yield join(folder, file);
  }
}

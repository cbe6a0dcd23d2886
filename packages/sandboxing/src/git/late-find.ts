// A repository of the user's is unprotected until a search has found it. Commands may have run by then.
import { dirname, join } from "node:path";
import { isWithin, namesIn, statsOf } from "@codex/host";
import { restore, type Revert } from "../revert/restore.ts";
import type { Quarantine } from "../revert/safe-writes.ts";
import type { GitPlace } from "./discovery.ts";
import { changedDuring, type Period } from "./origin.ts";
import { disarmRebase, todoOf } from "./rebases.ts";
import { RepositorySanitizer } from "./sanitizer.ts";
import { settingsOutside } from "./settings-paths.ts";

export interface Exposure {
  /** When commands could write the repository. */
  periods: Period[];
  roots: string[];
  env: NodeJS.ProcessEnv;
}

/** Takes what could start a program out of the files that changed while commands ran. All other files stay as they are. */
export function takeBackChanges(
  { kind, path, workTree }: GitPlace,
  { periods, roots, env }: Exposure,
  quarantine: Quarantine,
): Revert[] {
  if (kind === "pointer") return [];
  const isSuspect = (file: string): boolean => changedDuring(periods, file);
  const inside = new RepositorySanitizer().sanitize(path, roots, quarantine, isSuspect);
  const outside = settingsOutside(path, workTree ?? dirname(path), env)
    .filter((each) => roots.some((root) => isWithin(root, each)))
    .flatMap((each) => (statsOf(each)?.isDirectory() ? hookFiles(each) : each))
    .filter(isSuspect);
  return [
    ...inside,
    ...outside.flatMap((file) => restore(file, null, quarantine)),
    ...(isSuspect(todoOf(path)) ? disarmRebase(path, [], quarantine) : []),
  ];
}

/** Husky has a second set of hooks in `_`. */
function hookFiles(folder: string): string[] {
  return [folder, join(folder, "_")]
    .flatMap((each) => namesIn(each).map((name) => join(each, name)))
    .filter((path) => !statsOf(path)?.isDirectory());
}

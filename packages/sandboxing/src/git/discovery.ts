// Finds all the places where a repository keeps settings.
import { basename, dirname, join, resolve } from "node:path";
import { isWithin, namesIn, realPath, statsOf } from "@codex/host";
import { gitlinksOf } from "./gitlinks.ts";
import { readPointer } from "./locate.ts";

const MAX_MODULE_DEPTH = 8;

export interface GitPlace {
  /** A whole Git folder, the part of one that belongs to a linked worktree, or a `.git` file or link. */
  kind: "repository" | "worktree" | "pointer";
  path: string;
  /** Where it is known. */
  workTree?: string;
}

/** All that Git would read, starting from these `.git` entries and Git folders. */
export function gitPlaces(starts: string[]): GitPlace[] {
  const places = new Map<string, GitPlace>();
  const add = (path: string, workTree?: string): void => {
    const stats = statsOf(path);
    const known = places.get(path);
    if (!stats || (known && (known.workTree || !workTree))) return;
    if (!stats.isDirectory()) {
      places.set(path, { kind: "pointer", path, workTree });
      const target = stats.isSymbolicLink() ? path : /^gitdir: *(.+)/.exec(readPointer(path) ?? "")?.[1];
      if (target) add(realPath(resolve(dirname(path), target)), workTree);
      return;
    }
    const isWorktree = basename(dirname(path)) === "worktrees";
    places.set(path, { kind: isWorktree ? "worktree" : "repository", path, workTree });
    const common = readPointer(join(path, "commondir"));
    if (common) add(realPath(resolve(path, common)));
    for (const name of isWorktree ? [] : namesIn(join(path, "worktrees"))) add(realPath(join(path, "worktrees", name)));
    for (const module of modulesIn(join(path, "modules"), 0)) add(module);
    if (!workTree) return;
    for (const folder of gitlinksOf(path).map((each) => resolve(workTree, each))) {
      if (isWithin(workTree, folder) && realPath(folder) === folder) add(join(folder, ".git"), folder);
    }
  };
  for (const start of starts) add(start, basename(start) === ".git" ? dirname(start) : undefined);
  return [...places.values()];
}

/** A submodule's name can hold slashes, so its Git folder lies at any depth. */
function modulesIn(folder: string, depth: number): string[] {
  return namesIn(folder).flatMap((name) => {
    const path = realPath(join(folder, name));
    if (statsOf(join(path, "HEAD"))) return [path];
    return depth < MAX_MODULE_DEPTH && isWithin(folder, path) ? modulesIn(path, depth + 1) : [];
  });
}

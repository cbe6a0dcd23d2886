import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { readRegularFile, realPath, resolvePath, withSlashes } from "@codex/host";
import { gitFolderOf, isRepositoryRoot } from "./repository.ts";
import type { Config } from "./schema.ts";

export interface Project {
  /** The repository's top folder, or the working folder outside a repository. */
  root: string;
  isRepository: boolean;
  /** Each folder from the root down to the working folder. */
  folders: string[];
  /** The folder that trust is saved for: for a linked worktree, its main checkout. */
  trustRoot: string;
}

export type Trust = "trusted" | "untrusted" | null;

/** The checkout that `root` is a linked worktree of. The repository must point back, since anyone can write a `.git` file. */
function mainCheckout(root: string): string | null {
  const pointer = join(root, ".git");
  const gitFolder = gitFolderOf(root);
  if (gitFolder === null || gitFolder === pointer) return null;
  try {
    const pointsBackTo = resolve(gitFolder, readRegularFile(join(gitFolder, "gitdir")).toString().trim());
    const match = /^(.+)\/\.git\/worktrees\/[^/]+$/.exec(withSlashes(realPath(gitFolder)));
    return match?.[1] && realPath(pointsBackTo) === realPath(pointer) ? resolve(match[1]) : null;
  } catch {
    return null; // A submodule's folder has no such file.
  }
}

/** The root is the nearest folder that holds one of `markers`. A `.git` counts only if it is a repository. */
export function findProject(cwd: string, markers = [".git"]): Project {
  const start = realPath(cwd);
  const folders = [start];
  let folder = start;
  const isRoot = (path: string): boolean =>
    markers.some((marker) => (marker === ".git" ? isRepositoryRoot(path) : existsSync(join(path, marker))));
  while (!isRoot(folder)) {
    if (dirname(folder) === folder) return { root: start, isRepository: false, folders: [start], trustRoot: start };
    folder = dirname(folder);
    folders.unshift(folder);
  }
  return { root: folder, isRepository: true, folders, trustRoot: mainCheckout(folder) ?? folder };
}

/** What the user has said about the project. The entry nearest to the working folder counts. */
export function trustOf(project: Project, entries: Config["projects"] = {}): Trust {
  const levels = new Map<string, Trust>();
  for (const [path, entry] of Object.entries(entries)) {
    levels.set(realPath(resolvePath("/", path)), entry.trust_level ?? null);
  }
  const nearestFirst = [...project.folders.toReversed(), project.trustRoot];
  return nearestFirst.map((folder) => levels.get(folder)).find(Boolean) ?? null;
}

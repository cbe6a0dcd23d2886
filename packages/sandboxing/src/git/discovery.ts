// Finds the repositories in a folder tree, and all the places where each keeps settings. The same walk finds the agent's settings.
import { basename, dirname, join, resolve } from "node:path";
import { entriesOf, isWithin, namesIn, realPath, statsOf } from "@codex/host";
import { FolderChanges } from "../folder-changes.ts";
import { gitlinksOf } from "./gitlinks.ts";
import { readPointer } from "./locate.ts";

/** Nearer folders are searched first. Submodules are found beyond this limit too. */
const MAX_FOLDERS = 20_000;
const MAX_MODULE_DEPTH = 8;
const NOT_SEARCHED = new Set([".git", "node_modules"]);
const SETTINGS = [".codex", ".codexignore", ".claude", ".mcp.json"];
/** Most file systems count a link for the folder itself, one for its name, and one for each subfolder. */
const LINKS_OF_LEAF = 2;

export interface GitPlace {
  /** A whole Git folder, the part of one that belongs to a linked worktree, or a `.git` file or link. */
  kind: "repository" | "worktree" | "pointer";
  path: string;
  /** Where it is known. */
  workTree?: string;
}

/** What a search finds. */
export interface SearchResult {
  /** The entries called `.git`. */
  dotGits: string[];
  /** The entries that hold an agent's settings, such as `.codex`. */
  settings: string[];
}

interface Listing extends SearchResult {
  subfolders: string[];
}

/** Searches one tree again and again. A folder that has not changed costs one `lstat`. */
export class TreeSearch {
  readonly #root: string;
  readonly #changes = new FolderChanges();
  #folders = new Map<string, Listing>();

  constructor(root: string) {
    this.#root = root;
  }

  /** How many folders the last run looked at. */
  get folderCount(): number {
    return this.#folders.size;
  }

  /** Skips the folders in `closed`. */
  run(closed: Set<string>): SearchResult {
    const before = this.#folders;
    this.#folders = new Map();
    const queue = [this.#root];
    const found: SearchResult = { dotGits: [], settings: [] };
    for (const folder of queue) {
      const stats = statsOf(folder);
      if (!stats?.isDirectory() || closed.has(folder)) continue;
      const hasChanged = this.#changes.take(folder, stats);
      const listing = (hasChanged ? undefined : before.get(folder)) ?? list(folder, stats.nlink === LINKS_OF_LEAF);
      this.#folders.set(folder, listing);
      found.dotGits.push(...listing.dotGits);
      found.settings.push(...listing.settings);
      for (const subfolder of listing.subfolders) if (queue.length < MAX_FOLDERS) queue.push(subfolder);
    }
    return found;
  }
}

/** A folder with no subfolders may hold very many files, so it is not listed. */
function list(folder: string, isLeaf: boolean): Listing {
  const entries = isLeaf ? [] : entriesOf(folder);
  const exists = (name: string): boolean => statsOf(`${folder}/${name}`) !== undefined;
  const isListed = (name: string): boolean => entries.some((entry) => entry.name === name);
  const pathOf = (name: string): string => join(folder, name);
  return {
    subfolders: entries
      .filter((entry) => entry.isDirectory() && !NOT_SEARCHED.has(entry.name))
      .map(({ name }) => pathOf(name)),
    dotGits: [".git"].filter(exists).map(pathOf),
    settings: SETTINGS.filter(isLeaf ? exists : isListed).map(pathOf),
  };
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

// Finds the repositories in a folder tree of any size. The same walk finds the agent's settings.
import { readdirSync } from "node:fs";
import { join, sep } from "node:path";
import { statsOf } from "@codex/host";
import { tryOr } from "@codex/protocol";
import { isFresh } from "../folder-changes.ts";
import { isBare } from "./bare.ts";
import { isClosedToOwner, openWayToRepositories } from "./closed-folders.ts";
import { searchNonUtf8 } from "./non-utf8.ts";
import { type Exposure, isSinceStart } from "./origin.ts";

const PACKAGES = "node_modules";
const SETTINGS = [".codex", ".codexignore", ".claude", ".mcp.json"];
/** A folder with no such name needs no closer look. */
const WANTED = /^(\.git|\.codex.*|\.claude|\.mcp\.json|head)$/i;
/** Most file systems count a link for the folder itself, one for its name, and one for each subfolder. */
const LINKS_OF_LEAF = 2;
const SMALL_FOLDER_BYTES = 4096;

/** A tree may have a million of these, so each holds a name and no path. */
interface Folder {
  name: string;
  /** Its ctime when it was listed, which no command can set back. Null if the listing may be out of date. */
  stamp: number | null;
  inode: number;
  isBare: boolean;
  /** Its subfolders, and a `.git` of any type, which is never entered. */
  entries: readonly Folder[];
}

const NONE = [] as const;

function newFolder(name: string): Folder {
  return { name, stamp: null, inode: 0, isBare: false, entries: NONE };
}

/** Searches one tree again and again. A folder that has not changed costs one `lstat`. */
export class TreeSearch {
  readonly #root: string;
  readonly #top = newFolder("");
  /** The file systems that were seen to count subfolders as links. Some network shares give every folder two. */
  readonly #countingDevices = new Set<number>();
  #dotGits = new Set<string>();
  #bare = new Set<string>();
  #settings: string[] = [];
  #nonUtf8: string[] = [];

  constructor(root: string) {
    this.#root = root;
  }

  /** The entries called `.git` that the last whole pass found, and those found since. */
  get dotGits(): string[] {
    return [...this.#dotGits];
  }

  /** Likewise, the other folders that Git would take for repositories. */
  get bareFolders(): string[] {
    return [...this.#bare];
  }

  /** The repositories that the last whole pass found below a name that is not UTF-8, as `searchNonUtf8` gives them. */
  get nonUtf8(): string[] {
    return this.#nonUtf8;
  }

  /** The entries that hold an agent's settings, such as `.codex`, in the folders that have changed since the last call. */
  takeSettings(): string[] {
    return this.#settings.splice(0);
  }

  /**
   * Yields after each folder. Nearer folders come first, and `node_modules` last. Skips the folders in `closed`. A folder
   * that lost its owner's rights during `ended` gets them back if it hides a repository.
   */
  *pass(closed: Set<string>, ended: Exposure | null = null): Generator<void> {
    const [found, bare] = [new Set<string>(), new Set<string>()];
    const nonUtf8: string[] = [];
    const inPackages: [Folder, string][] = [];
    const inProject: [Folder, string][] = [[this.#top, this.#root]];
    for (let level of [inProject, inPackages]) {
      const takesSettings = level === inProject;
      while (level.length > 0) {
        const next: [Folder, string][] = [];
        for (const [folder, path] of level) {
          if (closed.has(path)) continue;
          this.#visit(folder, path, takesSettings, ended);
          if (folder.isBare) for (const each of [bare, this.#bare]) each.add(path);
          if (folder.entries.some(({ name }) => name.includes("\uFFFD"))) yield* searchNonUtf8(path, nonUtf8);
          for (const entry of folder.entries) {
            const inner = path.endsWith(sep) ? path + entry.name : path + sep + entry.name;
            if (entry.name === ".git") for (const each of [found, this.#dotGits]) each.add(inner);
            else (takesSettings && entry.name === PACKAGES ? inPackages : next).push([entry, inner]);
          }
          yield;
        }
        level = next;
      }
    }
    this.#dotGits = found;
    this.#bare = bare;
    this.#nonUtf8 = nonUtf8;
  }

  #visit(folder: Folder, path: string, takesSettings: boolean, ended: Exposure | null): void {
    let stats = statsOf(path);
    if (ended && stats?.isDirectory() && isClosedToOwner(stats) && isSinceStart(ended, stats.ctimeMs)) {
      if (openWayToRepositories(path)) (ended.reopened ??= []).push(path);
      stats = statsOf(path);
    }
    const stamp = stats?.isDirectory() && !isFresh(stats) ? stats.ctimeMs : null;
    if (stamp !== null && stamp === folder.stamp && stats?.ino === folder.inode) return;
    folder.stamp = stamp;
    folder.inode = stats?.ino ?? 0;
    if (!stats?.isDirectory()) {
      folder.entries = NONE;
      folder.isBare = false;
      return;
    }
    // In a folder with no subfolders, asking for a few names is quicker than listing all files.
    const isLeaf =
      stats.nlink === LINKS_OF_LEAF && (this.#countingDevices.has(stats.dev) || stats.size > SMALL_FOLDER_BYTES);
    const listed = isLeaf ? null : tryOr(() => readdirSync(path, { withFileTypes: true }), null);
    const subfolders = (listed ?? []).filter((entry) => entry.isDirectory()).map(({ name }) => name);
    if (subfolders.length > 0 && stats.nlink === LINKS_OF_LEAF + subfolders.length)
      this.#countingDevices.add(stats.dev);
    const wanted = listed?.filter(({ name }) => WANTED.test(name));
    // The file system decides whether letter case matters.
    const has = (name: string): boolean => wanted?.length !== 0 && statsOf(`${path}/${name}`) !== undefined;
    const names = subfolders.filter((name) => name !== ".git");
    if (has(".git")) names.push(".git");
    // A root in a `.git` was granted on purpose.
    folder.isBare = isBare(has) && !path.split(sep).includes(".git");
    const before = new Map(folder.entries.map((entry) => [entry.name, entry]));
    folder.entries = names.length > 0 ? names.map((name) => before.get(name) ?? newFolder(name)) : NONE;
    if (takesSettings) this.#settings.push(...SETTINGS.filter(has).map((name) => join(path, name)));
  }
}

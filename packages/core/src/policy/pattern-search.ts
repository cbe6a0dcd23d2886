// Finds the paths that a folder's patterns match.
import { join, relative } from "node:path";
import { entriesOf, isFolder, isWithin, realPath, withSlashes } from "@codex/host";
import { FolderChanges } from "@codex/sandboxing";
import { PathPatterns } from "./path-patterns.ts";

/** A rule for all of the disk or the home folder must not make each turn search all of it. */
const MAX_FOLDERS_OUTSIDE = 2000;

/** The project that is searched whole, and the home folder. Without `home`, no `**` is followed outside the project. */
export interface SearchPlace {
  root: string;
  home?: string;
}

interface Listing {
  matches: string[];
  /** Links that match for as long as they lead to a folder. */
  links: string[];
  subfolders: string[];
}

/** How many levels down a line can match. A pattern with no slash before its end matches at any depth. */
function depthOf(line: string): number {
  const pattern = line.trimEnd();
  if (pattern === "" || /^[#!]/.test(pattern)) return 0;
  const isAnchored = pattern.slice(0, -1).includes("/");
  return isAnchored && !pattern.includes("**") ? pattern.split("/").filter(Boolean).length : Infinity;
}

/** Can search again and again. A folder that has not changed costs one `lstat`. */
export class PatternSearch {
  readonly #matcher: PathPatterns;
  readonly #depth: number;
  readonly #changes = new FolderChanges();
  readonly #listings = new Map<string, Listing>();

  constructor(folder: string, patterns: string[]) {
    this.#matcher = new PathPatterns(folder, patterns.join("\n"));
    this.#depth = patterns.reduce((deepest, each) => Math.max(deepest, depthOf(each)), 0);
  }

  /** Searches all of the patterns' folder. */
  runWhole(): string[] {
    return this.#depth === 0 ? [] : this.#search(this.#matcher.folder);
  }

  run({ root, home }: SearchPlace): string[] {
    const { folder } = this.#matcher;
    if (this.#depth !== Infinity || isWithin(root, folder)) return this.#search(folder);
    const inside = isWithin(folder, root) ? this.#search(root) : [];
    if (home === undefined) return inside;
    const outside = isWithin(folder, realPath(home)) ? realPath(home) : folder;
    return [...inside, ...this.#search(outside, MAX_FOLDERS_OUTSIDE)];
  }

  /** Nearest folders first. The search starts at or below the patterns' folder. */
  #search(start: string, maxFolders = Infinity): string[] {
    const found: string[] = [];
    const queue = [{ folder: start, depth: 1 }];
    for (const { folder, depth } of queue) {
      const { matches, links, subfolders } =
        (this.#changes.take(folder) ? undefined : this.#listings.get(folder)) ?? this.#list(folder);
      for (const path of [...matches, ...links.filter(isFolder)]) found.push(path);
      for (const subfolder of depth < this.#depth ? subfolders : []) {
        if (queue.length < maxFolders) queue.push({ folder: subfolder, depth: depth + 1 });
      }
    }
    return found;
  }

  #list(folder: string): Listing {
    const matcher = this.#matcher;
    const prefix = folder === matcher.folder ? "" : `${withSlashes(relative(matcher.folder, folder))}/`;
    const listing: Listing = { matches: [], links: [], subfolders: [] };
    for (const entry of entriesOf(folder)) {
      const add = (list: string[]): void => void list.push(join(folder, entry.name));
      if (matcher.coversEntry(prefix + entry.name, entry.isDirectory())) add(listing.matches);
      else if (entry.isSymbolicLink() && matcher.coversEntry(prefix + entry.name, true)) add(listing.links);
      else if (entry.isDirectory() && entry.name !== ".git") add(listing.subfolders);
    }
    this.#listings.set(folder, listing);
    return listing;
  }
}

import { resolve } from "node:path";
import { targetStatsOf } from "@codex/host";
import { runRipgrep } from "@codex/tools";

const MAX_LISTING_LENGTH = 2_000_000;
/** Such files tell a server how the project is built. */
const PROJECT_FILES = ["*config*.json", "package.json", "compile_commands.json", "*.toml", "go.mod", "go.work"];
export const CHANGE = { created: 1, changed: 2, deleted: 3 } as const;

export interface FileChange {
  path: string;
  type: (typeof CHANGE)[keyof typeof CHANGE];
}

function stampOf(path: string): string | null {
  const stats = targetStatsOf(path);
  return stats ? `${stats.ctimeMs} ${stats.size}` : null;
}

/** Finds what commands and the user changed by comparing listings, which, unlike a watcher's events, are never late. */
export class DiskWatch {
  readonly #root: string;
  readonly #filters: string[];
  #stamps: Map<string, string | null> | null = null;

  constructor(root: string, extensions: string[]) {
    this.#root = root;
    const globs = [...extensions.map((extension) => `*${extension}`), ...PROJECT_FILES];
    // Unlike `--glob`, a type does not bring back ignored files.
    this.#filters = [...globs.map((glob) => `--type-add=watched:${glob}`), "--type=watched", "--glob=!node_modules"];
  }

  /** Since the last call. */
  async changes(signal: AbortSignal): Promise<FileChange[]> {
    let listing = "";
    const place = { cwd: this.#root, target: ".", signal };
    await runRipgrep(["--files", "--null", ...this.#filters], place, (text, stream) => {
      if (stream === "stdout") listing += text;
      return listing.length < MAX_LISTING_LENGTH;
    });
    signal.throwIfAborted();
    const listed = listing.split("\0").slice(0, -1);
    const before = this.#stamps;
    const paths = new Set([...listed.map((name) => resolve(this.#root, name)), ...(before?.keys() ?? [])]);
    const stamps = [...paths].map((path) => [path, stampOf(path)] as const);
    this.#stamps = new Map(stamps.filter(([, stamp]) => stamp !== null));
    if (!before) return [];
    return stamps.flatMap(([path, stamp]): FileChange[] => {
      if (stamp === (before.get(path) ?? null)) return [];
      if (stamp === null) return [{ path, type: CHANGE.deleted }];
      return [{ path, type: before.has(path) ? CHANGE.changed : CHANGE.created }];
    });
  }
}

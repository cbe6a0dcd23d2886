import { existsSync, type FSWatcher, statSync, watch } from "node:fs";
import { basename, dirname, join } from "node:path";
import { realPath } from "@codex/host";
import { errorCode } from "@codex/protocol";

const BATCH_MS = 100;

/**
 * Watches a file, or a folder's own entries. It also watches the folder above, because editors save by replacing a
 * file, and because the path may come and go.
 */
export class PathWatch {
  readonly #path: string;
  readonly #onChange: (paths: string[]) => void;
  readonly #changed = new Set<string>();
  #watchers: FSWatcher[] = [];
  #existed = false;
  #batch: NodeJS.Timeout | undefined;

  constructor(path: string, onChange: (paths: string[]) => void) {
    this.#path = path;
    this.#onChange = onChange;
    try {
      this.#arm();
    } catch (error) {
      this.close();
      throw error;
    }
  }

  close(): void {
    clearTimeout(this.#batch);
    for (const watcher of this.#watchers) watcher.close();
  }

  #arm(): void {
    const old = this.#watchers;
    this.#watchers = [];
    try {
      for (const path of new Set([this.#path, realPath(this.#path)])) this.#watchFromAbove(path);
      const stats = statSync(this.#path, { throwIfNoEntry: false });
      this.#existed = stats !== undefined;
      if (stats?.isDirectory()) this.#watch(this.#path, (name) => this.#noteEntry(name));
    } finally {
      for (const watcher of old) watcher.close();
    }
  }

  /** From the nearest folder that exists down, so that a folder which appears meanwhile is not missed. */
  #watchFromAbove(path: string): void {
    const parent = dirname(path);
    if (!existsSync(parent)) this.#watchFromAbove(parent);
    this.#watch(parent, (name) => {
      if (name !== basename(path) && name !== basename(parent)) return;
      if (this.#existed || existsSync(this.#path)) this.#note(this.#path);
      try {
        this.#arm();
      } catch {
        // The system has no watch to spare. The watchers that could be made go on.
      }
    });
  }

  #watch(folder: string, onEntry: (name: string) => void): void {
    try {
      const watcher = watch(folder, { persistent: false }, (_, name) => onEntry(name ?? basename(folder)));
      this.#watchers.push(watcher.on("error", () => onEntry(basename(folder))));
    } catch (error) {
      if (!["ENOENT", "ENOTDIR"].includes(errorCode(error) ?? "")) throw error;
    }
  }

  /** The system reports a change of the folder itself under the folder's own name. */
  #noteEntry(name: string): void {
    const entry = join(this.#path, name);
    this.#note(name === basename(this.#path) && !existsSync(entry) ? this.#path : entry);
  }

  #note(path: string): void {
    this.#changed.add(path);
    this.#batch ??= setTimeout(() => {
      const paths = [...this.#changed].sort();
      this.#changed.clear();
      this.#batch = undefined;
      this.#onChange(paths);
    }, BATCH_MS);
  }
}

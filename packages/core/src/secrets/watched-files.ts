import { type Dirent, statSync } from "node:fs";
import { join } from "node:path";
import { entriesOf, readRegularFile } from "@codex/host";
import { decodeText } from "@codex/protocol";
import { FILES_IN_FOLDER, isSecretFile } from "./secret-files.ts";

const MAX_FILE_BYTES = 1024 * 1024;
const MAX_SEARCHED_FOLDERS = 1000;
const UNSEARCHED = /^(\..*|node_modules|__pycache__|venv|vendor|target|dist|build)$/;
/** A file that changed this recently can change again within one tick of the file system's clock. */
const SETTLING_MS = 20;

/** Reads the files that may hold secrets, and reads them again when they change. Nothing here throws. */
export class WatchedFiles {
  /** Each file and folder, with its stamp when it was last read. */
  readonly #stamps = new Map<string, string>();
  readonly #onText: (path: string, text: string) => void;

  constructor(onText: (path: string, text: string) => void) {
    this.#onText = onText;
  }

  get paths(): string[] {
    return [...this.#stamps.keys()];
  }

  /** A file, or a folder in which such files may appear. It need not exist yet. */
  watch(path: string): void {
    if (!this.#stamps.has(path)) this.#stamps.set(path, "");
  }

  refresh(): void {
    // A map's iterator also reaches what a folder adds meanwhile.
    for (const [path, known] of this.#stamps) {
      try {
        const stats = statSync(path, { throwIfNoEntry: false });
        const stamp = stats ? `${stats.ino} ${stats.size} ${stats.ctimeMs}` : "";
        if (!stats || stamp === known) continue;
        this.#stamps.set(path, Date.now() - stats.ctimeMs > SETTLING_MS ? stamp : "");
        if (stats.isDirectory()) this.#list(path);
        else if (stats.isFile() && stats.size > 0 && stats.size <= MAX_FILE_BYTES)
          this.#onText(path, decodeText(readRegularFile(path, MAX_FILE_BYTES)));
      } catch {
        // What we cannot read, a command cannot read either.
      }
    }
  }

  /** Looks below `root`, nearest folders first, for a bounded time. */
  search(root: string): void {
    const folders = [root];
    for (const folder of folders) {
      const inner = this.#list(folder).filter((entry) => entry.isDirectory() && !UNSEARCHED.test(entry.name));
      folders.push(...inner.slice(0, MAX_SEARCHED_FOLDERS - folders.length).map(({ name }) => join(folder, name)));
    }
  }

  #list(folder: string): Dirent[] {
    const entries = entriesOf(folder);
    for (const entry of entries) {
      if (!entry.isDirectory() && isSecretFile(entry.name)) this.watch(join(folder, entry.name));
      for (const name of FILES_IN_FOLDER.get(entry.name) ?? []) this.watch(join(folder, entry.name, name));
    }
    return entries;
  }
}

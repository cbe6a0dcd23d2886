// `teams/unmerged` in the home folder: the changes of tasks that never reached the user's files.
import { existsSync, lstatSync, mkdirSync, readdirSync, renameSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { replaceFile } from "@codex/host";
import { newId } from "@codex/protocol";

const KEPT_DAYS = 30;
const DAY_MS = 24 * 60 * 60_000;

export class UnmergedWork {
  readonly #folder: string;

  constructor(teamsFolder: string) {
    this.#folder = join(teamsFolder, "unmerged");
  }

  /** Returns a sentence that tells the user how to apply the patch. */
  keepPatch(patch: Buffer): string {
    const file = join(this.#folder, `${newId()}.patch`);
    replaceFile(file, patch);
    return `To have it, run git apply in the project's root, within ${KEPT_DAYS} days, on ${file}`;
  }

  /** For when no patch can be made. A move needs neither Git nor room on the disk. */
  keepFiles(worktree: string): string {
    const folder = this.#moveIn(worktree, newId());
    rmSync(join(folder, ".git"), { recursive: true, force: true });
    return `Its files are kept for ${KEPT_DAYS} days in ${folder}`;
  }

  /** The advice is a clone, since that takes none of the hooks and settings that a worker may have written. */
  keepRepository(gitDir: string): string {
    return `To have its history, run git clone, within ${KEPT_DAYS} days, on ${this.#moveIn(gitDir, `${newId()}.git`)}`;
  }

  prune(): void {
    for (const name of existsSync(this.#folder) ? readdirSync(this.#folder) : []) {
      const path = join(this.#folder, name);
      const keptAt = lstatSync(path, { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
      if (Date.now() - keptAt > KEPT_DAYS * DAY_MS) rmSync(path, { recursive: true, force: true });
    }
  }

  #moveIn(source: string, name: string): string {
    const folder = join(this.#folder, name);
    mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
    utimesSync(source, new Date(), new Date());
    renameSync(source, folder);
    return folder;
  }
}

// Commands may move and delete branches. But Git does not recognise a repository that lacks HEAD or its refs folder, as
// after `rm -rf .git`. In that case the refs are restored to their state before the command, as is a linked worktree's
// own Git folder.
import { join } from "node:path";
import { statsOf } from "@codex/host";
import { FolderChanges } from "../folder-changes.ts";
import { restore, type Revert } from "../revert/restore.ts";
import type { Quarantine } from "../revert/safe-writes.ts";
import { type Snapshot, takeSnapshot } from "../revert/snapshot.ts";
import { readPointer } from "./locate.ts";

const SAVED = ["HEAD", "refs", "packed-refs", "reftable", "index", "logs/refs/stash"];
const VALID_HEAD = /^(ref:\s*refs\/|[0-9a-f]{40})/;

export class RefBackup {
  readonly #gitFolder: string;
  readonly #isWorktree: boolean;
  readonly #changes = new FolderChanges();
  readonly #snapshots = new Map<string, Snapshot>();

  constructor(gitFolder: string, { isWorktree = false } = {}) {
    this.#gitFolder = gitFolder;
    this.#isWorktree = isWorktree;
  }

  /** Nearly all that Git does makes a lock file in its folder, so the refs are read only after that has changed. */
  update(): void {
    const hasChanged = ["", "refs/heads", "refs/tags"].map((name) => this.#changes.take(join(this.#gitFolder, name)));
    if (!hasChanged.includes(true) || !this.#isWhole()) return;
    for (const path of SAVED.map((name) => join(this.#gitFolder, name))) {
      this.#snapshots.set(path, takeSnapshot(path, this.#snapshots.get(path) ?? null));
    }
  }

  repair(quarantine: Quarantine): Revert[] {
    // The sandbox keeps this entry in place, unless a command was allowed to remove the whole folder.
    const kept = join(this.#gitFolder, this.#isWorktree ? "commondir" : "objects");
    if (this.#isWhole() || !statsOf(kept)) return [];
    // What is still there may be newer than its snapshot.
    const lost = [...this.#snapshots].filter(
      ([path, snapshot]) => snapshot && (!statsOf(path) || path.endsWith("/HEAD")),
    );
    return lost.flatMap(([path, snapshot]) => restore(path, snapshot, quarantine));
  }

  #isWhole(): boolean {
    const head = readPointer(join(this.#gitFolder, "HEAD")) ?? "";
    return VALID_HEAD.test(head) && (this.#isWorktree || statsOf(join(this.#gitFolder, "refs")) !== undefined);
  }
}

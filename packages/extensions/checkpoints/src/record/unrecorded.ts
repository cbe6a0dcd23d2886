// What a call may do while nothing can be recorded, as when the disk is full or the store is damaged.
import { ancestors, isWithin } from "@codex/host";
import type { PendingWrite } from "@codex/sandboxing";
import { statsAt } from "../disk.ts";
import { isRebuildable } from "../scan/rebuildable.ts";
import { IN_REPOSITORY, pathOf } from "./paused-writes.ts";

/** Whether the write would destroy a file of the project that was there at `turnStartedAt`. */
export function destroysEarlierFile(write: PendingWrite, root: string, turnStartedAt: number): boolean {
  return ["overwrite", "remove"].includes(write.effect) && isEarlierFile(pathOf(write.path), root, turnStartedAt);
}

export function isEarlierFile(path: string, root: string, turnStartedAt: number): boolean {
  if (!isWithin(root, path) || IN_REPOSITORY.test(path)) return false;
  const stats = statsAt(path);
  if (!stats?.isFile() || stats.size === 0 || stats.birthtimeMs > turnStartedAt) return false;
  return !ancestors(path).some((folder) => folder.length > root.length && isRebuildable(folder));
}

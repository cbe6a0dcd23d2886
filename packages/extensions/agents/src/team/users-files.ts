// Protects the files and modes that Git would overwrite when it merges a team's work into the user's folder.
import { chmodSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { statsOf } from "@codex/host";
import { firstFew, UserError } from "@codex/protocol";

const EXECUTABLE = 0o111;
const MAX_NAMED_FILES = 10;

function filesAt(path: string): string[] {
  const stats = statsOf(path);
  if (!stats) return [];
  return stats.isDirectory() ? readdirSync(path).flatMap((name) => filesAt(join(path, name))) : [path];
}

/** A file or link that stands where `path` needs a folder. */
function fileAbove(root: string, path: string): string | undefined {
  const parent = dirname(path);
  if (parent === root) return undefined;
  return fileAbove(root, parent) ?? (statsOf(parent)?.isDirectory() === false ? parent : undefined);
}

/**
 * Refuses an `added` path that is already taken by an ignored file, which Git would remove silently. Paths in `deleted`
 * are exempt.
 */
export function refuseToReplace(root: string, added: string[], deleted: string[]): void {
  const inTheWay = new Set(added.flatMap((path) => fileAbove(root, path) ?? filesAt(path)));
  for (const path of deleted) inTheWay.delete(path);
  const taken = [...inTheWay];
  if (taken.length > 0)
    throw new UserError(
      `The work was not merged, since it would replace ${firstFew(taken, MAX_NAMED_FILES)}, which the team could not see. Move that away, and try the task again.`,
    );
}

/** Git knows only whether a file is executable, so a private one would come back readable by all. */
export async function keepingModes(paths: string[], write: () => Promise<unknown>): Promise<void> {
  const earlier = paths.map((path) => ({ path, before: statsOf(path) }));
  await write();
  for (const { path, before } of earlier) {
    const after = statsOf(path);
    if (!before?.isFile() || !after?.isFile()) continue;
    const mode = before.mode & 0o777;
    const isExecutable = (after.mode & 0o100) !== 0;
    if (isExecutable === ((mode & 0o100) !== 0)) chmodSync(path, mode);
    else chmodSync(path, isExecutable ? mode | ((mode >> 2) & EXECUTABLE) : mode & ~EXECUTABLE);
  }
}

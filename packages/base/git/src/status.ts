import { join } from "node:path";
import { statsOf } from "@codex/host";
import { gitFolderOf } from "./info.ts";
import { runGit } from "./run.ts";

/** About 10,000 files. With more, Git needs longer than a first request should wait. */
const MAX_INDEX_BYTES = 1024 * 1024;

export interface StatusEntry {
  /** As `git status --short` gives it, such as `M` or `??`. */
  status: string;
  /** Relative to the repository's top folder. */
  name: string;
}

/** By repository, since sub-agents start together. */
const running = new Map<string, Promise<StatusEntry[] | null>>();

async function status(root: string, limitMs: number): Promise<StatusEntry[] | null> {
  const args = ["status", "--porcelain", "-z", "--no-renames", "--untracked-files=normal", "--ignore-submodules=all"];
  try {
    const listing = await runGit(args, { cwd: root, signal: AbortSignal.timeout(limitMs), isAtStartUp: true });
    return listing
      .split("\0")
      .filter(Boolean)
      .map((entry) => ({ status: entry.slice(0, 2).trim(), name: entry.slice(3) }));
  } catch {
    return null;
  } finally {
    running.delete(root);
  }
}

/** The uncommitted changes. Null if nothing is tracked yet, or if Git cannot tell them within `limitMs`. */
export function quickStatus(root: string, limitMs: number): Promise<StatusEntry[] | null> {
  const index = statsOf(join(gitFolderOf(root), "index"));
  if (!index?.isFile() || index.size > MAX_INDEX_BYTES) return Promise.resolve(null);
  const answer = running.get(root) ?? status(root, limitMs);
  running.set(root, answer);
  return answer;
}

// What is left to do for a sandbox whose agent was killed. The agent keeps its supervisor informed.
import { doLastReview, type LastReview } from "../git/last-review.ts";
import { isRefList } from "../git/settings-paths.ts";
import { StagedObjects } from "../git/staged-objects.ts";
import { removePlaceholders } from "./placeholders.ts";
import { restore } from "./restore.ts";
import { Quarantine } from "./safe-writes.ts";
import type { Snapshot } from "./snapshot.ts";

export interface CleanupPlan {
  held: [path: string, snapshot: Snapshot][];
  /** Paths that may change, even inside a held one. */
  writable: string[];
  git: LastReview;
  stagingFolders: string[];
  placeholders: string[];
  quarantineFolder?: string;
}

/** For a sandbox that has closed in good order, and has only the search for new repositories left. */
export function searchOnly({ git, quarantineFolder }: CleanupPlan): CleanupPlan {
  const nothing = { held: [], writable: [], stagingFolders: [], placeholders: [] };
  return { ...nothing, git: { ...git, made: [], rebaseLines: [] }, quarantineFolder };
}

export function runCleanup({ held, writable, git, stagingFolders, placeholders, quarantineFolder }: CleanupPlan): void {
  const quarantine = new Quarantine(quarantineFolder);
  const skips = (path: string): boolean => writable.includes(path) || isRefList(path);
  for (const [path, snapshot] of held) restore(path, snapshot, quarantine, skips);
  removePlaceholders(placeholders);
  for (const folder of stagingFolders) StagedObjects.recover(folder);
  doLastReview(git, quarantine);
}

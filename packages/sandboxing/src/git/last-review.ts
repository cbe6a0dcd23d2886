// The Git guard's last review, for the clean-up program to do if the agent is killed, or exits before its search is through.
import { isWithin } from "@codex/host";
import type { Quarantine } from "../revert/safe-writes.ts";
import { gitPlaces } from "./discovery.ts";
import { finishIndexCopies } from "./index-copies.ts";
import { disableNonUtf8 } from "./non-utf8.ts";
import { type Exposure, exposuresOf, isMadeByCommand } from "./origin.ts";
import { disarmRebase } from "./rebases.ts";
import { RepositorySanitizer } from "./sanitizer.ts";
import { TreeSearch } from "./tree-search.ts";

export interface LastReview {
  /** The trees in which a command may have made a repository that the agent has not found. */
  exposures: Exposure[];
  /** All trees that commands could write. */
  roots: string[];
  /** The Git folders that govern those trees. */
  folders: string[];
  /** The Git folders that the agent has found. */
  seen: string[];
  /** Those of them that need sanitizing. */
  made: string[];
  /** The user's hooks and settings in those. */
  accepted: string[];
  /** By Git folder, the commands in the user's own unfinished rebase. */
  rebaseLines: [gitFolder: string, lines: string[]][];
  /** Names the copies of an index that commands may have left. */
  sandboxId?: string | undefined;
}

function searchWhole(exposure: Exposure): string[] {
  const search = new TreeSearch(exposure.root);
  for (const pass = search.pass(new Set(exposure.closed), exposure); !pass.next().done;);
  disableNonUtf8(search.nonUtf8, exposure);
  return [...search.dotGits, ...search.bareFolders];
}

/** Call once the commands have ended. */
export function doLastReview(review: LastReview, quarantine: Quarantine): void {
  const { roots, folders, seen, made, accepted, rebaseLines, sandboxId } = review;
  if (sandboxId) finishIndexCopies(seen, sandboxId);
  const exposures = review.exposures.map((exposure) => ({ ...exposure, to: exposure.to ?? Date.now() }));
  const sanitizer = new RepositorySanitizer(accepted);
  const isGuarded = (path: string): boolean => [...roots, ...folders].some((folder) => isWithin(folder, path));
  // What is known comes first, since the search may take long.
  for (const { kind, path } of gitPlaces(made)) {
    if (kind !== "pointer" && made.includes(path) && isGuarded(path)) sanitizer.sanitize(path, roots, quarantine);
  }
  for (const [gitFolder, lines] of rebaseLines) disarmRebase(gitFolder, lines, quarantine);
  for (const { kind, path } of gitPlaces([...exposures.flatMap(searchWhole), ...folders])) {
    if (kind === "pointer" || seen.includes(path) || !isGuarded(path)) continue;
    if (!exposuresOf(path, exposures, roots).some((exposure) => isMadeByCommand(path, exposure))) continue;
    sanitizer.sanitize(path, roots, quarantine);
    disarmRebase(path, [], quarantine);
  }
}

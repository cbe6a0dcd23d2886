// The Git guard's review at the end of a turn, for the clean-up program to do if the agent is killed.
import { isWithin } from "@codex/host";
import type { Quarantine } from "../revert/safe-writes.ts";
import { isCompletedDuring } from "./bare.ts";
import { gitPlaces } from "./discovery.ts";
import { finishIndexCopies } from "./index-copies.ts";
import { takeBackChanges } from "./late-find.ts";
import { takeBackInNonUtf8 } from "./non-utf8.ts";
import { isMadeByCommand, type Sighting } from "./origin.ts";
import { disarmRebase } from "./rebases.ts";
import { RepositorySanitizer } from "./sanitizer.ts";
import { TreeSearch } from "./tree-search.ts";

export interface PendingSearch extends Sighting {
  /** The folders not to enter. */
  closed: string[];
}

export interface LastReview {
  /** The trees in which a command may have made or changed a repository. */
  searches: PendingSearch[];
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

function searchWhole({ root, closed }: PendingSearch): TreeSearch {
  const search = new TreeSearch(root);
  for (const pass = search.pass(new Set(closed)); !pass.next().done;);
  return search;
}

export function doLastReview(
  { searches, folders, seen, made, accepted, rebaseLines, sandboxId }: LastReview,
  quarantine: Quarantine,
): void {
  if (sandboxId) finishIndexCopies(seen, sandboxId);
  const roots = searches.map(({ root }) => root);
  const sanitizer = new RepositorySanitizer(accepted);
  const rebases = new Map(rebaseLines);
  const trees = searches.map(searchWhole);
  const periods = searches.flatMap((search) => search.periods);
  for (const parent of trees.flatMap((tree) => tree.nonUtf8Parents)) takeBackInNonUtf8(parent, periods);
  const bare = trees.flatMap(({ bareFolders }) => bareFolders);
  for (const place of gitPlaces([...trees.flatMap(({ dotGits }) => dotGits), ...folders, ...bare])) {
    const { kind, path } = place;
    const sighting = searches.find(({ root }) => isWithin(root, path)) ?? searches[0];
    if (kind === "pointer" || !sighting || ![...roots, ...folders].some((folder) => isWithin(folder, path))) continue;
    const isNew = !seen.includes(path);
    const isCompleted = bare.includes(path) && isCompletedDuring(sighting.periods, path);
    if (isNew ? isCompleted || isMadeByCommand(path, sighting) : made.includes(path)) {
      sanitizer.sanitize(path, roots, quarantine);
      if (!rebases.has(path)) rebases.set(path, []);
    } else if (isNew) {
      takeBackChanges(place, { periods: sighting.periods, roots, env: process.env }, quarantine);
    }
  }
  for (const [gitFolder, lines] of rebases) disarmRebase(gitFolder, lines, quarantine);
}

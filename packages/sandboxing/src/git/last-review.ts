// The Git guard's review at the end of a turn, for the clean-up program to do if the agent is killed.
import { isWithin } from "@codex/host";
import type { Quarantine } from "../revert/safe-writes.ts";
import { gitPlaces, TreeSearch } from "./discovery.ts";
import { disarmRebase } from "./rebases.ts";
import { RepositorySanitizer } from "./sanitizer.ts";

export interface LastReview {
  /** The trees in which a command may have made or changed a repository, each with the folders not to enter. */
  searches: [root: string, closed: string[]][];
  /** The Git folders that govern those trees. */
  folders: string[];
  /** The Git folders that need no sanitizing. */
  settled: string[];
  /** The user's hooks and settings in the others. */
  accepted: string[];
  /** By Git folder, the commands in the user's own unfinished rebase. */
  rebaseLines: [gitFolder: string, lines: string[]][];
}

export function doLastReview(
  { searches, folders, settled, accepted, rebaseLines }: LastReview,
  quarantine: Quarantine,
): void {
  const roots = searches.map(([root]) => root);
  const found = searches.flatMap(([root, closed]) => new TreeSearch(root).run(new Set(closed)).dotGits);
  const made = gitPlaces([...found, ...folders])
    .filter(({ kind, path }) => kind !== "pointer" && !settled.includes(path))
    .map(({ path }) => path)
    .filter((path) => [...roots, ...folders].some((folder) => isWithin(folder, path)));
  const sanitizer = new RepositorySanitizer(accepted);
  for (const path of made) sanitizer.sanitize(path, roots, quarantine);
  const rebases = new Map<string, string[]>([...made.map((path): [string, string[]] => [path, []]), ...rebaseLines]);
  for (const [gitFolder, lines] of rebases) disarmRebase(gitFolder, lines, quarantine);
}

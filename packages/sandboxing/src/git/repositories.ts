// Which repositories a thread's commands can reach, and which of those the commands made themselves.
import { join } from "node:path";
import { noteSettings } from "@codex/config";
import { ancestors, isWithin, statsOf } from "@codex/host";
import type { Confinement } from "@codex/protocol";
import { canWrite, isUnsearchable } from "../access.ts";
import { isCompletedDuring } from "./bare.ts";
import { type GitPlace, gitPlaces } from "./discovery.ts";
import type { PendingSearch } from "./last-review.ts";
import { ownGitFolders } from "./locate.ts";
import { isMadeByCommand, type Period, type Sighting } from "./origin.ts";
import { type Effort, PacedSearch } from "./paced-search.ts";

/** A quick reply runs no command, and a slow one hides the search's cost. */
const PREPARE_DELAY_MS = 100;

export interface FindListeners {
  /** Called, like `onLate`, for a repository when it is first found. */
  onMade: (place: GitPlace) => void;
  /** For one of the user's, which commands could write during `periods`. */
  onLate: (place: GitPlace, periods: Period[]) => void;
  /** Called after each whole search, for a folder with subfolders that the search cannot enter. */
  onNonUtf8: (parent: string, periods: Period[]) => void;
}

const rootsOf = (used: Confinement[]): string[] => [...new Set(used.flatMap(({ git }) => git?.roots ?? []))];

export class Repositories {
  /**
   * The repositories that commands made. Commands may go on changing and removing them, as a test does with its scratch
   * repository. The user's bare repositories are treated alike.
   */
  readonly #made = new Set<string>();
  readonly #seen = new Set<string>();
  readonly #noted = new Set<string>();
  readonly #searches = new Map<string, PacedSearch>();
  readonly #usedRoots = new Set<string>();
  #period: Period | null = null;
  #foundAt = 0;

  /** The paths of all places that searches have found. */
  get seen(): string[] {
    return [...this.#seen];
  }

  /** Whether a command may have made a repository that no search has found yet. */
  isStale(used: Confinement[]): boolean {
    return this.#stale(used).length > 0;
  }

  searchesOf(used: Confinement[]): PendingSearch[] {
    return rootsOf(used).map((root) => {
      const { closed, periods, searchedAt } = this.#searchOf(root);
      return { root, closed, periods, absentAt: searchedAt };
    });
  }

  prepare(confinement: Confinement): void {
    for (const root of rootsOf([confinement]).filter((each) => !this.#searches.has(each))) {
      void this.#searchOf(root, confinement).runInBackground(PREPARE_DELAY_MS);
    }
  }

  searchInBackground(used: Confinement[], delayMs: number | null): Promise<unknown> | null {
    const searches = this.#stale(used).filter(({ isRunning }) => isRunning || delayMs !== null);
    return searches.length > 0 ? Promise.all(searches.map((search) => search.runInBackground(delayMs ?? 0))) : null;
  }

  /** From now until `endPeriod`, what appears in the roots counts as a command's. */
  beginPeriod(confinement: Confinement): void {
    const period = (this.#period ??= { from: Date.now(), to: null });
    for (const { periods } of rootsOf([confinement]).map((root) => this.#searchOf(root))) {
      if (periods.at(-1) !== period) periods.push(period);
    }
  }

  endPeriod(): void {
    if (this.#period) this.#period.to = Date.now();
    this.#period = null;
  }

  isMade(place: GitPlace): boolean {
    return this.#made.has(place.path);
  }

  /** Finds the Git data that the paths of `confinement` would let commands write. */
  find(confinement: Confinement, effort: Effort, { onMade, onLate, onNonUtf8 }: FindListeners): GitPlace[] {
    const { git } = confinement;
    if (!git) return [];
    if (!this.#period) this.#forgetRemoved();
    const inRoots = git.roots.flatMap((root) => [join(root, ".git"), ...this.#search(root, confinement, effort)]);
    const startedAt = Date.now();
    const linked = gitPlaces([...inRoots, ...git.folders]);
    const bare = gitPlaces(git.roots.flatMap((root) => this.#searchOf(root).tree.bareFolders)).filter(
      ({ path }) => !linked.some((place) => place.path === path),
    );
    const all = [...linked, ...bare];
    const granted = confinement.writable.filter((path) => !git.roots.includes(path) && statsOf(join(path, "HEAD")));
    const isInReach = ({ path }: GitPlace): boolean =>
      !granted.some((folder) => isWithin(folder, path)) &&
      (git.folders.some((folder) => isWithin(folder, path)) ||
        canWrite(confinement, path) ||
        // The confinement protects a root's own `.git` even while there is none.
        (this.#made.has(path) && git.roots.some((root) => isWithin(join(root, ".git"), path))));

    const newRoots = git.roots.filter((root) => !this.#usedRoots.has(root));
    const usersOwn = [...newRoots, ...newRoots.flatMap(ownGitFolders)];
    const unseen = all.filter(({ path }) => !this.#seen.has(path));
    for (const place of unseen.filter(({ path }) => !usersOwn.some((folder) => isWithin(folder, path)))) {
      const sighting = this.#sightingOf(place.path, git.roots);
      const isCompleted = bare.includes(place) && isCompletedDuring(sighting.periods, place.path);
      if (isCompleted || isMadeByCommand(place.path, sighting)) {
        this.#made.add(place.path);
        onMade(place);
      } else if (sighting.periods.length > 0 && isInReach(place)) {
        onLate(place, sighting.periods);
      }
    }
    for (const { path } of unseen) this.#seen.add(path);
    for (const { path } of bare.filter((place) => unseen.includes(place))) this.#made.add(path);
    for (const root of git.roots) {
      this.#usedRoots.add(root);
      const search = this.#searchOf(root);
      if (search.hasFinished && search.periods.length > 0) {
        for (const parent of search.tree.nonUtf8Parents) onNonUtf8(parent, search.periods);
      }
      search.forgetCovered();
    }
    this.#foundAt = startedAt;
    return all.filter(isInReach);
  }

  /** A project's own repository is the user's from the next turn on, whoever made it. */
  adoptOwn({ git }: Confinement): void {
    for (const folder of git?.folders ?? []) this.#made.delete(folder);
  }

  close(): void {
    for (const search of this.#searches.values()) search.stop();
  }

  #stale(used: Confinement[]): PacedSearch[] {
    return rootsOf(used)
      .map((root) => this.#searchOf(root))
      .filter(({ periods }) => periods.length > 0);
  }

  #sightingOf(path: string, roots: string[]): Sighting {
    const above = ancestors(path);
    const root = above.find((folder) => roots.includes(folder));
    if (root === undefined) {
      const periods = [...new Set(roots.flatMap((each) => this.#searchOf(each).periods))];
      return { root: path, absentAt: this.#foundAt, periods };
    }
    const { tree, periods } = this.#searchOf(root);
    // Every call looks into the repositories that it knows.
    const isInKnown = above.some((folder) => this.#seen.has(folder));
    return { root, absentAt: isInKnown ? this.#foundAt : tree.absentAt(path), periods };
  }

  /** A new repository at such a path belongs to whoever makes it. */
  #forgetRemoved(): void {
    for (const path of [...this.#seen].filter((each) => !statsOf(each) && !isUnsearchable(each))) {
      this.#seen.delete(path);
      this.#made.delete(path);
    }
  }

  /** With a confinement, later passes skip the folders that it closes. */
  #searchOf(root: string, confinement?: Confinement): PacedSearch {
    const search = this.#searches.get(root) ?? new PacedSearch(root);
    this.#searches.set(root, search);
    if (confinement) {
      const closed = [...confinement.hidden, ...confinement.protected, "/proc", "/sys", "/dev"];
      search.closed = closed.filter((path) => path !== root && isWithin(root, path));
    }
    return search;
  }

  #search(root: string, confinement: Confinement, effort: Effort): string[] {
    const search = this.#searchOf(root, confinement);
    search.run(effort);
    this.#noteSettings(search.tree.takeSettings(), confinement);
    return search.tree.dotGits;
  }

  /** Commands may change a subfolder's settings, as a checkout does. The recorded version then holds until the user agrees. */
  #noteSettings(paths: string[], confinement: Confinement): void {
    const { codexHome } = confinement;
    for (const path of paths.filter((each) => !this.#noted.has(each) && canWrite(confinement, each))) {
      this.#noted.add(path);
      if (codexHome) noteSettings(codexHome, path);
    }
  }
}

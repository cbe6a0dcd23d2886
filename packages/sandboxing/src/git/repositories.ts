// Which repositories a thread's commands can reach, and which of those the commands made themselves.
import { basename, join } from "node:path";
import { noteSettings } from "@codex/config";
import { isWithin, statsOf } from "@codex/host";
import type { Confinement } from "@codex/protocol";
import { canWrite, isUnsearchable } from "../access.ts";
import type { Revert } from "../revert/restore.ts";
import { type GitPlace, gitPlaces } from "./discovery.ts";
import { ownGitFolders } from "./locate.ts";
import { disableNonUtf8 } from "./non-utf8.ts";
import { type Exposure, exposuresOf, isMadeByCommand } from "./origin.ts";
import { type Effort, PacedSearch } from "./paced-search.ts";

/** A quick reply runs no command, and a slow one hides the search's cost. */
const PREPARE_DELAY_MS = 100;

export interface Found {
  /** The Git data that the confinement's paths would let commands write. */
  places: GitPlace[];
  /** Those of commands that no earlier call has found. */
  made: GitPlace[];
  /** What was disabled below names that are not UTF-8. */
  reverts: Revert[];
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
  #isBusy = false;

  /** The paths of all places that searches have found. */
  get seen(): string[] {
    return [...this.#seen];
  }

  /** The trees in which a command may have made a repository that no search has found yet. */
  get exposures(): Exposure[] {
    return [...this.#searches.values()].flatMap(({ exposure }) => exposure ?? []);
  }

  nonUtf8In(confinement: Confinement): string[] {
    return this.#searchesOf(confinement).flatMap(({ tree }) => tree.nonUtf8);
  }

  searchCostMs(confinement: Confinement): number {
    return this.#searchesOf(confinement).reduce((sum, { costMs }) => sum + costMs, 0);
  }

  /** Begins the first search of each root, so that the first command has less to wait for. */
  prepare(confinement: Confinement): void {
    for (const root of rootsOf([confinement]).filter((each) => !this.#searches.has(each))) {
      void this.#searchOf(root, confinement).runInBackground(PREPARE_DELAY_MS);
    }
  }

  /** Searches the roots anew. Null if that is through at once. */
  searchWhole(confinement: Confinement): Promise<unknown> | null {
    const running = rootsOf([confinement]).flatMap((root) => this.#searchOf(root, confinement).runWhole() ?? []);
    return running.length > 0 ? Promise.all(running) : null;
  }

  searchInBackground(used: Confinement[], delayMs: number | null): Promise<unknown> | null {
    const searches = rootsOf(used)
      .map((root) => this.#searchOf(root))
      .filter(({ exposure, isRunning }) => exposure && (isRunning || delayMs !== null));
    return searches.length > 0 ? Promise.all(searches.map((search) => search.runInBackground(delayMs ?? 0))) : null;
  }

  /** From now until `endExposure`, what appears in the roots counts as a command's. */
  expose(confinement: Confinement): void {
    this.#isBusy = true;
    for (const search of this.#searchesOf(confinement)) search.expose();
  }

  endExposure(): void {
    this.#isBusy = false;
    for (const exposure of this.exposures) exposure.to ??= Date.now();
  }

  isMade(place: GitPlace): boolean {
    return this.#made.has(place.path);
  }

  find(confinement: Confinement, effort: Effort): Found {
    const { git } = confinement;
    if (!git) return { places: [], made: [], reverts: [] };
    if (!this.#isBusy) this.#forgetRemoved();
    const inRoots = git.roots.flatMap((root) => [join(root, ".git"), ...this.#search(root, confinement, effort)]);
    // A command can keep the search out of a folder by changing its mode.
    const known = [...this.#seen].filter((path) => basename(path) === ".git");
    const linked = gitPlaces([...inRoots, ...git.folders, ...known]);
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
    const { exposures } = this;
    const made = unseen.filter(
      ({ path }) =>
        !usersOwn.some((folder) => isWithin(folder, path)) &&
        exposuresOf(path, exposures, git.roots).some((exposure) => isMadeByCommand(path, exposure)),
    );
    for (const { path } of [...made, ...bare.filter((place) => unseen.includes(place))]) this.#made.add(path);
    for (const { path } of unseen) this.#seen.add(path);
    for (const root of git.roots) this.#usedRoots.add(root);
    const searches = this.#searchesOf(confinement);
    const reverts = searches.flatMap(({ tree, exposure }) => (exposure ? disableNonUtf8(tree.nonUtf8, exposure) : []));
    for (const search of searches) search.forgetCovered();
    return { places: all.filter(isInReach), made, reverts };
  }

  /** A project's own repository is the user's from the next turn on, whoever made it. */
  adoptOwn({ git }: Confinement): void {
    for (const folder of git?.folders ?? []) this.#made.delete(folder);
  }

  close(): void {
    for (const search of this.#searches.values()) search.stop();
  }

  #searchesOf(confinement: Confinement): PacedSearch[] {
    return rootsOf([confinement]).map((root) => this.#searchOf(root));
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
      // A `.git` is never entered anyway, and Git may write to it although the confinement protects it.
      search.closed = closed.filter((path) => path !== root && isWithin(root, path) && basename(path) !== ".git");
    }
    return search;
  }

  #search(root: string, confinement: Confinement, effort: Effort): string[] {
    const search = this.#searchOf(root);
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

// Which repositories a thread's commands can reach, and which of those the commands made themselves.
import { join } from "node:path";
import { clockMs, type Confinement } from "@codex/protocol";
import { canWrite, isWithin, statsOf } from "../paths.ts";
import { DotGitSearch, type GitPlace, gitPlaces } from "./discovery.ts";

/** A large tree is searched again only after this many times as long as the search took. */
const REST_FACTOR = 20;
const ALWAYS_AFFORDABLE_MS = 2;

interface Searched {
  search: DotGitSearch;
  found: string[];
  nextAt: number;
}

export class Repositories {
  /** The places that commands made. They stay theirs to change and remove, as a test's scratch repository must. */
  readonly #made = new Set<string>();
  readonly #seen = new Set<string>();
  readonly #roots = new Map<string, Searched>();

  isMade(place: GitPlace): boolean {
    return this.#made.has(place.path);
  }

  /**
   * All that commands under `confinement` could write, but for this. With `mayBeMade`, a command has run since the last
   * call, and so counts as the maker of what is new. Without `isThorough`, a large tree may be left unsearched.
   */
  find(confinement: Confinement, { mayBeMade, isThorough }: { mayBeMade: boolean; isThorough: boolean }): GitPlace[] {
    const { git } = confinement;
    if (!git) return [];
    const newRoots = git.roots.filter((root) => !this.#roots.has(root));
    const inRoots = git.roots.flatMap((root) => [join(root, ".git"), ...this.#search(root, confinement, isThorough)]);
    const granted = confinement.writable.filter((path) => !git.roots.includes(path) && statsOf(join(path, "HEAD")));
    const isInReach = ({ path }: GitPlace): boolean =>
      git.folders.some((folder) => isWithin(folder, path)) ||
      canWrite(confinement, path) ||
      // The confinement protects a root's own `.git` even while there is none.
      (git.roots.some((root) => isWithin(join(root, ".git"), path)) &&
        (this.#made.has(path) || (mayBeMade && !this.#seen.has(path))));
    const all = gitPlaces([...inRoots, ...git.folders]);
    const places = all.filter((place) => isInReach(place) && !granted.some((folder) => isWithin(folder, place.path)));
    for (const { path } of all.filter((place) => !this.#seen.has(place.path))) {
      this.#seen.add(path);
      const isInOldPlace = !newRoots.some(
        (root) => isWithin(root, path) || git.folders.some((folder) => isWithin(folder, path)),
      );
      if (mayBeMade && isInOldPlace) this.#made.add(path);
    }
    return places;
  }

  /** A project's own repository is the user's from the next turn on, whoever made it. */
  adoptOwn({ git }: Confinement): void {
    for (const folder of git?.folders ?? []) this.#made.delete(folder);
  }

  #search(root: string, confinement: Confinement, isThorough: boolean): string[] {
    const searched = this.#roots.get(root) ?? { search: new DotGitSearch(root), found: [], nextAt: 0 };
    this.#roots.set(root, searched);
    const startedAt = clockMs();
    if (!isThorough && startedAt < searched.nextAt) return searched.found;
    const closed = new Set([...confinement.hidden, ...confinement.protected, "/proc", "/sys", "/dev"]);
    searched.found = searched.search.run((folder) => folder === root || !closed.has(folder));
    const tookMs = clockMs() - startedAt;
    searched.nextAt = tookMs < ALWAYS_AFFORDABLE_MS ? 0 : startedAt + tookMs * REST_FACTOR;
    return searched.found;
  }
}

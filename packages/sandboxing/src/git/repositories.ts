// Which repositories a thread's commands can reach, and which of those the commands made themselves.
import { join } from "node:path";
import { noteSettings } from "@codex/config";
import { isWithin, statsOf } from "@codex/host";
import { clockMs, type Confinement } from "@codex/protocol";
import { canWrite, isUnsearchable } from "../access.ts";
import { type GitPlace, gitPlaces, TreeSearch } from "./discovery.ts";
import { ownGitFolders } from "./locate.ts";

/** A large tree is searched again only after this many times as long as the search took. */
const REST_FACTOR = 20;
/** A tree this small is searched before every command, however busy the machine is. */
const SMALL_TREE_FOLDERS = 300;

interface SearchState {
  search: TreeSearch;
  found: string[];
  nextAt: number;
  /** Whether a command has run since the last search. */
  isStale: boolean;
}

/** The folders below `root` that a search skips. */
export function closedFolders({ hidden, protected: readOnly }: Confinement, root: string): string[] {
  return [...hidden, ...readOnly, "/proc", "/sys", "/dev"].filter((path) => path !== root && isWithin(root, path));
}

export class Repositories {
  /**
   * The repositories that commands made. Commands may go on changing and removing them, as a test does with its scratch
   * repository.
   */
  readonly #made = new Set<string>();
  readonly #seen = new Set<string>();
  readonly #noted = new Set<string>();
  readonly #roots = new Map<string, SearchState>();
  #isBusy = false;

  /** The paths of all places that searches have found. */
  get seen(): string[] {
    return [...this.#seen];
  }

  /** Whether a command may have made a repository that no search has found yet. */
  get isStale(): boolean {
    return [...this.#roots.values()].some(({ isStale }) => isStale);
  }

  /** A repository that appears while the sandbox is busy counts as a command's. Any other counts as the user's. */
  setBusy(isBusy: boolean): void {
    this.#isBusy = isBusy;
    if (isBusy) for (const searched of this.#roots.values()) searched.isStale = true;
  }

  isMade(place: GitPlace): boolean {
    return this.#made.has(place.path);
  }

  /**
   * Finds the Git data that the paths of `confinement` would let commands write. Calls `onMade` for each newly found
   * repository that a command made. Without `isThorough`, a large tree may be left unsearched.
   */
  find(confinement: Confinement, isThorough: boolean, onMade: (place: GitPlace) => void): GitPlace[] {
    const { git } = confinement;
    if (!git) return [];
    if (!this.#isBusy) this.#forgetRemoved();
    const mayBeMade = this.#isBusy || this.isStale;
    const newRoots = git.roots.filter((root) => !this.#roots.has(root));
    const inRoots = git.roots.flatMap((root) => [join(root, ".git"), ...this.#search(root, confinement, isThorough)]);
    const all = gitPlaces([...inRoots, ...git.folders]);
    const usersOwn = [...newRoots, ...newRoots.flatMap(ownGitFolders)];
    for (const place of all.filter(({ path }) => !this.#seen.has(path))) {
      this.#seen.add(place.path);
      if (!mayBeMade || usersOwn.some((folder) => isWithin(folder, place.path))) continue;
      this.#made.add(place.path);
      onMade(place);
    }
    const granted = confinement.writable.filter((path) => !git.roots.includes(path) && statsOf(join(path, "HEAD")));
    const isInReach = ({ path }: GitPlace): boolean =>
      git.folders.some((folder) => isWithin(folder, path)) ||
      canWrite(confinement, path) ||
      // The confinement protects a root's own `.git` even while there is none.
      (this.#made.has(path) && git.roots.some((root) => isWithin(join(root, ".git"), path)));
    return all.filter((place) => isInReach(place) && !granted.some((folder) => isWithin(folder, place.path)));
  }

  /** A project's own repository is the user's from the next turn on, whoever made it. */
  adoptOwn({ git }: Confinement): void {
    for (const folder of git?.folders ?? []) this.#made.delete(folder);
  }

  /** A new repository at such a path belongs to whoever makes it. */
  #forgetRemoved(): void {
    for (const path of [...this.#seen].filter((each) => !statsOf(each) && !isUnsearchable(each))) {
      this.#seen.delete(path);
      this.#made.delete(path);
    }
  }

  #search(root: string, confinement: Confinement, isThorough: boolean): string[] {
    const searched = this.#roots.get(root) ?? { search: new TreeSearch(root), found: [], nextAt: 0, isStale: false };
    this.#roots.set(root, searched);
    const startedAt = clockMs();
    if (!isThorough && startedAt < searched.nextAt) return searched.found;
    const { dotGits, settings } = searched.search.run(new Set(closedFolders(confinement, root)));
    searched.found = dotGits;
    const tookMs = clockMs() - startedAt;
    searched.nextAt = searched.search.folderCount <= SMALL_TREE_FOLDERS ? 0 : startedAt + tookMs * REST_FACTOR;
    searched.isStale = this.#isBusy;
    this.#noteSettings(settings, confinement);
    return searched.found;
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

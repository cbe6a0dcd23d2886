// Watches one sandbox while it has processes, and reverts the changes that the kernel could not refuse.
import { basename, dirname, join } from "node:path";
import { ancestors, namesIn, statsOf } from "@codex/host";
import { clockMs, type Confinement } from "@codex/protocol";
import { ALWAYS_GUARDED } from "../confinement.ts";
import type { GitGuard } from "../git/git-guard.ts";
import type { Effort } from "../git/paced-search.ts";
import { isRefList } from "../git/settings-paths.ts";
import { nothingHarmful, onlyTrackingAndSubmodules } from "../git/sanitizer.ts";
import { DeniedFiles, type DeniedSearch } from "./denied-files.ts";
import { FolderWatchers } from "./folder-watchers.ts";
import { HeldPaths } from "./held-paths.ts";
import { revertNotice } from "./notice.ts";
import type { CleanupPlan } from "./cleanup-plan.ts";
import { isPlaceholder, makePlaceholder, removePlaceholders } from "./placeholders.ts";
import type { Revert } from "./restore.ts";
import { Quarantine, quarantineFolder } from "./safe-writes.ts";
import type { Snapshot } from "./snapshot.ts";

/** Most commands are over sooner, and are checked at their end. */
const WATCH_AFTER_MS = 15;
const PLACEHOLDERS_AFTER_MS = 1000;

export interface PathGuardOptions {
  git: GitGuard;
  stateFolder: string | undefined;
  onNotice(text: string): void;
  /** Called when something may have changed, so that the sandbox calls `check` in its turn. */
  onChange(): void;
}

export class PathGuard {
  readonly #options: PathGuardOptions;
  readonly #quarantineFolder: string | undefined;
  readonly #quarantine: Quarantine;
  readonly #held = new HeldPaths();
  readonly #denied = new DeniedFiles();
  readonly #watchers: FolderWatchers;
  readonly #watched = new Set<string>();
  readonly #writable = new Set<string>();
  readonly #toldFailures = new Set<string>();
  #placeholders: string[] = [];
  #startWatching: NodeJS.Timeout | undefined;
  #busySince: number | undefined;
  #isWatching = false;
  #agreedChanges = 0;
  #hasReversed = false;

  constructor(options: PathGuardOptions) {
    this.#options = options;
    this.#quarantineFolder = quarantineFolder(options.stateFolder);
    this.#quarantine = new Quarantine(this.#quarantineFolder);
    this.#watchers = new FolderWatchers(() => options.onChange());
  }

  get cleanupPlan(): CleanupPlan {
    return {
      held: this.#held.snapshots.filter(([path]) => !this.#options.git.protected.wentWithWorkTree(path)),
      writable: [...this.#writable],
      git: this.#options.git.lastReview,
      stagingFolders: this.#options.git.protected.stagingFolders,
      placeholders: this.#placeholders,
      quarantineFolder: this.#quarantineFolder,
    };
  }

  /** Call before a process starts under `confinement`, and after its view has changed. */
  guard(confinement: Confinement, unenforced: string[]): void {
    for (const path of confinement.writable) this.#writable.add(path);
    for (const path of [...confinement.protected, ...confinement.hidden]) this.#watched.add(path);
    const skips = (path: string): boolean => this.#writable.has(path) || isRefList(path);
    const { configFiles } = this.#options.git.protected;
    this.#held.hold(
      unenforced.filter((path) => configFiles.includes(path)),
      { skips, allowsChange: onlyTrackingAndSubmodules },
    );
    this.#held.hold(unenforced, { skips });
    this.#held.hold(
      confinement.protected.filter((path) => configFiles.includes(path)),
      { skips, allowsChange: nothingHarmful },
    );
    this.#busySince ??= clockMs();
    this.#startWatching ??= setTimeout(() => {
      this.#isWatching = true;
      this.#options.onChange();
    }, WATCH_AFTER_MS).unref();
  }

  /** Call before a process starts under `confinement`. */
  watchDenied(search: DeniedSearch | undefined, confinement: Confinement): void {
    this.#tell(this.#denied.watch(search, confinement, this.#quarantine));
  }

  /** For the end of a command, a job or a turn. */
  checkAtEnd(): void {
    this.#tell([...this.#denied.takeBack(this.#quarantine), ...this.#options.git.protected.applyNotedChanges()]);
  }

  /** For while processes run. */
  checkDeniedIfDue(): void {
    if (this.#agreedChanges === 0 && this.#denied.isDue) this.#tell(this.#denied.takeBack(this.#quarantine));
  }

  /** With `isMidCommand`, another check follows when the command ends. */
  check({ isMidCommand = false } = {}): void {
    const { git } = this.#options;
    // The watch starts before the check, so that no change falls between the two.
    if (this.#isWatching) this.#watchers.set(this.#namesToWatch());
    // Once a command has changed a held path, a change that the user agreed to cannot be told from its next one.
    const isAgreed = this.#agreedChanges > 0 && !this.#hasReversed;
    const mayBeMissing = (path: string): boolean =>
      git.protected.wentWithWorkTree(path) || (isMidCommand && git.protected.isGoingWithWorkTree(path));
    const restored = isAgreed ? [] : this.#held.restore(this.#quarantine, mayBeMissing);
    this.#hasReversed ||= restored.length > 0;
    this.#tell([...restored, ...git.protected.keepObjects(this.#quarantine)]);
  }

  /** The fuller check, for when no command of the turn is at work. With `isFinal`, the turn or the sandbox is ending. */
  review({ effort, isFinal, isIdle }: { effort: Effort; isFinal: boolean; isIdle: boolean }): void {
    const { git } = this.#options;
    const reverts = git.review(this.#quarantine, { effort, isLast: isIdle });
    this.#tell([...reverts, ...(isFinal ? git.disarmRebases(this.#quarantine) : [])]);
  }

  /** Until the returned function is called, changes to held paths count as the user's. */
  expectChanges(): () => void {
    this.check();
    if (this.#agreedChanges === 0) this.#tell(this.#denied.takeBack(this.#quarantine));
    this.#agreedChanges++;
    return () => {
      if (!this.#hasReversed) this.#held.acceptChanges();
      this.#denied.accept();
      this.#agreedChanges--;
    };
  }

  /**
   * The user may make a `.codex` folder while a server runs, and that must not be reverted. So a placeholder is made
   * once the sandbox has been busy for a while, or with `isDue`, and `mount` makes it read-only for commands. It is
   * removed when the last process ends. An empty project gets none, since scaffolding tools refuse a folder that is not
   * empty.
   */
  async placeFolders(isDue: boolean, mount: () => Promise<void>): Promise<void> {
    const hasWaited = clockMs() - (this.#busySince ?? Infinity) >= PLACEHOLDERS_AFTER_MS;
    const isWanted = ([path, snapshot]: [string, Snapshot]): boolean =>
      !snapshot &&
      ALWAYS_GUARDED.includes(basename(path)) &&
      (isDue || namesIn(dirname(path)).some((name) => name !== ".git"));
    const missing = isDue || hasWaited ? this.#held.snapshots.filter(isWanted).map(([path]) => path) : [];
    this.#placeholders.push(...missing.filter((folder) => makePlaceholder(folder, this.#quarantine)));
    const standing = missing.filter((folder) => statsOf(folder)?.isDirectory());
    await mount();
    this.#held.release(standing.filter(isPlaceholder));
  }

  /** The sandbox has no process left. */
  becomeIdle(): void {
    clearTimeout(this.#startWatching);
    this.#startWatching = this.#busySince = undefined;
    this.#isWatching = this.#hasReversed = false;
    this.#watchers.stop();
    this.#watched.clear();
    this.#held.release();
    this.#denied.stop();
    this.#options.git.becomeIdle();
    removePlaceholders(this.#placeholders.splice(0));
  }

  close(): void {
    this.becomeIdle();
    this.#held.close();
  }

  #namesToWatch(): Map<string, Set<string> | null> {
    const names = new Map<string, Set<string> | null>();
    for (const path of this.#watched) {
      // For a missing path, the nearest existing folder above it is watched.
      const nearest =
        [path, ...ancestors(path)].find((each) => names.has(dirname(each)) || statsOf(dirname(each))) ?? path;
      names.set(dirname(nearest), (names.get(dirname(nearest)) ?? new Set<string>()).add(basename(nearest)));
    }
    const addFolders = (path: string, snapshot: Snapshot): void => {
      if (snapshot?.kind !== "folder") return;
      names.set(path, null);
      for (const [name, entry] of snapshot.entries) addFolders(join(path, name), entry);
    };
    for (const [path, snapshot] of this.#held.snapshots) addFolders(path, snapshot);
    for (const folder of this.#options.git.protected.busyFolders) names.set(folder, null);
    return names;
  }

  #tell(reverts: Revert[]): void {
    const isNews = ({ path, failure }: Revert): boolean => !failure || !this.#toldFailures.has(path);
    const notice = revertNotice(reverts.filter(isNews));
    for (const { path, failure } of reverts) if (failure) this.#toldFailures.add(path);
    if (notice) this.#options.onNotice(notice);
  }
}

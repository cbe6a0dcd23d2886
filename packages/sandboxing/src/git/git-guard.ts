// Lets Git record work in a sandbox, and keeps each repository's hooks, settings and objects as they are.
import { randomUUID } from "node:crypto";
import { dirname, join, resolve } from "node:path";
import { realPath, statsOf } from "@codex/host";
import { type Confinement, errorMessage } from "@codex/protocol";
import type { Bind, Command } from "../backend.ts";
import { isUnsearchable } from "../access.ts";
import type { Revert } from "../revert/restore.ts";
import { Quarantine, quarantineFolder } from "../revert/safe-writes.ts";
import type { Slot } from "../slot.ts";
import { applyBranchChanges } from "./branch-settings.ts";
import type { GitPlace } from "./discovery.ts";
import { finishIndexCopies } from "./index-copies.ts";
import { KeptObjects } from "./kept-objects.ts";
import { takeBackChanges } from "./late-find.ts";
import type { LastReview } from "./last-review.ts";
import { readPointer } from "./locate.ts";
import { takeBackInNonUtf8 } from "./non-utf8.ts";
import type { Effort } from "./paced-search.ts";
import { disarmRebase, execLines } from "./rebases.ts";
import { RefBackup } from "./ref-backup.ts";
import { Repositories } from "./repositories.ts";
import { settingsInside, settingsOutside } from "./settings-paths.ts";
import { StagedObjects } from "./staged-objects.ts";
import { RepositorySanitizer } from "./sanitizer.ts";
import { applySubmoduleSettings } from "./submodule-settings.ts";
import { hiddenPathVariables } from "./wrapper.ts";

/** Each repository with staged objects costs a few mounts. In repositories past this limit, Git can only read. */
const MAX_STAGED = 32;

/** What Git adds to a confinement. */
export interface GitLayout {
  /** Git folders that commands may write, but for `protected`. */
  writable: string[];
  protected: string[];
  /** Paths that the confinement protects, and commands may write all the same. */
  lifted: string[];
  binds: Bind[];
  sealedObjects: string[];
}

/** How Git objects are protected: staged in a slot, held or copied by the agent, sealed by the kernel, or else read-only. */
export type ObjectProtection = Slot | "held" | "copied" | "sealed" | "readOnly";

/** One for each thread. It outlasts the sandbox's processes, so that it remembers what commands made. */
export class GitGuard {
  readonly #repositories = new Repositories();
  readonly #sanitizer = new RepositorySanitizer();
  readonly #staged = new Map<string, StagedObjects>();
  /** Like the staged ones, these have a config that commands cannot write. */
  readonly #sealed = new Set<string>();
  readonly #kept = new Map<string, KeptObjects>();
  readonly #held = new Set<KeptObjects>();
  readonly #backups = new Map<string, RefBackup>();
  readonly #worktreeBackups = new Map<string, RefBackup>();
  /** For each file that ties a working tree to its repository, that working tree. */
  readonly #ties = new Map<string, string>();
  readonly #outside = new Map<string, string[]>();
  /** The lines that the user's own unfinished rebases would run. */
  readonly #rebaseLines = new Map<string, string[]>();
  /** The confinements that commands have had since the sandbox opened, by their roots. */
  readonly #used = new Map<string, Confinement>();
  /** The repositories that commands made, and may have changed since they were last sanitized. */
  readonly #unvetted = new Set<string>();
  /** What was reverted in repositories as they were found, for the next review to report. */
  readonly #unreported: Revert[] = [];
  #env: NodeJS.ProcessEnv = {};
  #isBusy = false;
  /** Names the wrapper's copies of an index. Set while running commands may have made one. */
  #sandboxId: string | undefined;

  get stagingFolders(): string[] {
    return [...this.#staged.values()].map(({ folder }) => folder);
  }

  get configFiles(): string[] {
    return [...this.#backups.keys()].map((folder) => join(folder, "config"));
  }

  /** Folders in which any change may mean that objects were added or removed. */
  get busyFolders(): string[] {
    const held = [...this.#kept.keys()].flatMap((folder) => [join(folder, "objects"), join(folder, "objects/pack")]);
    const branches = [...this.#backups.keys()].map((folder) => join(folder, "refs/heads"));
    return [...this.#backups.keys(), ...this.#worktreeBackups.keys(), ...branches, ...held];
  }

  get lastReview(): LastReview {
    const used = this.#isVettingDue ? [...this.#used.values()] : [];
    return {
      searches: this.#repositories.searchesOf(used),
      folders: used.flatMap(({ git }) => git?.folders ?? []),
      seen: this.#repositories.seen,
      made: [...this.#unvetted],
      accepted: this.#sanitizer.accepted,
      rebaseLines: [...this.#rebaseLines],
      sandboxId: this.#sandboxId,
    };
  }

  /** Whether a protected file is gone with its folder and its working tree, as after `git worktree remove`. */
  wentWithWorkTree(path: string): boolean {
    const workTree = this.#ties.get(path);
    return workTree !== undefined && [workTree, dirname(path)].every((each) => !statsOf(each) && !isUnsearchable(each));
  }

  /**
   * Whether a protected file is missing as it is halfway through `git worktree remove`, which deletes the working tree
   * first. Git cannot be led anywhere by that.
   */
  isGoingWithWorkTree(path: string): boolean {
    const workTree = this.#ties.get(path);
    if (workTree === undefined) return false;
    const gone = dirname(path) === workTree ? [path] : [path, workTree];
    return gone.every((each) => !statsOf(each) && !isUnsearchable(each));
  }

  /** Begins the first search of each root, so that the first command has less to wait for. */
  prepare(confinement: Confinement): void {
    this.#repositories.prepare(confinement);
  }

  /**
   * Resolves once a search in the background has looked for what commands made. A review has to follow. With
   * `delayMs: null`, it only waits for a search that has begun. Null if there is nothing to wait for.
   */
  searchInBackground(delayMs: number | null): Promise<unknown> | null {
    return this.#repositories.searchInBackground([...this.#used.values()], delayMs);
  }

  /** Call before each command. The sandbox is busy from then until `becomeIdle`. */
  layout(confinement: Confinement, keeping: ObjectProtection, env: NodeJS.ProcessEnv): GitLayout {
    const { git } = confinement;
    const layout: GitLayout = { writable: [], protected: [], lifted: [], binds: [], sealedObjects: [] };
    if (!git) return layout;
    this.#env = env;
    const isFirst = this.#used.size === 0;
    if (isFirst) this.#repositories.adoptOwn(confinement);
    this.#used.set(git.roots.join("\0"), confinement);
    // So that `git init` works.
    layout.lifted.push(...git.roots.map((root) => join(root, ".git")).filter((path) => !statsOf(path)));

    for (const place of this.#find(confinement, isFirst ? "near" : "ifDue")) {
      const { kind, path } = place;
      if (kind !== "pointer" && !this.#rebaseLines.has(path)) this.#rebaseLines.set(path, execLines(path));
      if (this.#repositories.isMade(place)) {
        if (kind !== "pointer" && !this.#unvetted.has(path)) this.#sanitizer.accept(path);
        this.#unvetted.add(path);
        layout.lifted.push(path);
      } else if (kind === "pointer") {
        layout.protected.push(path);
        this.#ties.set(path, dirname(path));
      } else if (kind === "worktree") {
        this.#guardWorktree(path, layout);
      } else {
        this.#guardRepository(place, layout, { keeping, env, writable: confinement.writable });
      }
    }
    this.#isBusy = true;
    this.#repositories.beginPeriod(confinement);
    return layout;
  }

  /** Variables that make the command's Git leave hidden files alone. */
  hideFromGit(confinement: Confinement, command: Command): NodeJS.ProcessEnv | null {
    const id = this.#sandboxId ?? randomUUID();
    const variables = hiddenPathVariables(confinement, command, id);
    if (variables) this.#sandboxId = id;
    return variables;
  }

  /** Cheap enough for every change that a watcher sees. */
  keepObjects(quarantine: Quarantine): Revert[] {
    const unpublished = [...this.#staged].flatMap(([gitFolder, staged]): Revert[] => {
      try {
        staged.publish();
        return [];
      } catch (error) {
        return [{ path: join(gitFolder, "objects"), failure: errorMessage(error) }];
      }
    });
    return [...unpublished, ...[...this.#held].flatMap((objects) => objects.restore(quarantine))];
  }

  /** Makes the changes that the wrapper has noted for read-only configs. Gives only failures. */
  applyNotedChanges(): Revert[] {
    return [...this.#staged.keys(), ...this.#sealed].flatMap((gitFolder) => [
      ...applyBranchChanges(gitFolder),
      ...applySubmoduleSettings(gitFolder),
    ]);
  }

  /**
   * Call only when no command of the turn is running, since a running one may have half made a repository. `isLast` means that no
   * process is left, so the sandbox becomes idle.
   */
  review(quarantine: Quarantine, { effort, isLast }: { effort: Effort; isLast: boolean }): Revert[] {
    const backups = this.#isBusy ? [...this.#backups.values(), ...this.#worktreeBackups.values()] : [];
    const repaired = backups.flatMap((backup) => backup.repair(quarantine));
    if (isLast) this.#endPeriod();
    const vetted = (this.#isVettingDue ? [...this.#used.values()] : []).flatMap((confinement) =>
      this.#find(confinement, effort)
        .filter(({ kind, path }) => kind !== "pointer" && this.#unvetted.has(path))
        .flatMap(({ path }) => this.#sanitizer.sanitize(path, confinement.git?.roots ?? [], quarantine)),
    );
    if (isLast) this.#unvetted.clear();
    return [...repaired, ...vetted, ...this.#unreported.splice(0)];
  }

  /** For the end of a turn. */
  disarmRebases(quarantine: Quarantine): Revert[] {
    return [...this.#rebaseLines].flatMap(([gitFolder, usersOwn]) => disarmRebase(gitFolder, usersOwn, quarantine));
  }

  /** The sandbox has no process left. */
  becomeIdle(): void {
    this.#endPeriod();
    for (const objects of this.#held) objects.release(this);
    this.#held.clear();
    if (this.#sandboxId) finishIndexCopies(this.#repositories.seen, this.#sandboxId);
    this.#sandboxId = undefined;
  }

  /** The sandbox has closed, and the next command opens a new one. */
  reset(): void {
    this.becomeIdle();
    for (const each of [this.#staged, this.#sealed, this.#backups, this.#worktreeBackups, this.#ties]) each.clear();
    for (const each of [this.#outside, this.#rebaseLines, this.#used]) each.clear();
  }

  close(): void {
    for (const objects of this.#kept.values()) objects.close(this);
    this.#kept.clear();
    this.#repositories.close();
  }

  get #isVettingDue(): boolean {
    return this.#repositories.isStale([...this.#used.values()]) || this.#unvetted.size > 0;
  }

  #endPeriod(): void {
    this.#isBusy = false;
    this.#repositories.endPeriod();
  }

  #find(confinement: Confinement, effort: Effort): GitPlace[] {
    return this.#repositories.find(confinement, effort, {
      onMade: ({ path }) => {
        this.#unvetted.add(path);
        this.#rebaseLines.set(path, []);
      },
      onLate: (place, periods) => {
        const quarantine = new Quarantine(quarantineFolder(confinement.stateFolder));
        const exposure = { periods, roots: confinement.git?.roots ?? [], env: this.#env };
        this.#unreported.push(...takeBackChanges(place, exposure, quarantine));
      },
      onNonUtf8: (parent, periods) => void this.#unreported.push(...takeBackInNonUtf8(parent, periods)),
    });
  }

  #guardWorktree(path: string, layout: GitLayout): void {
    const settings = settingsInside(path, true);
    layout.lifted.push(path);
    layout.protected.push(...settings);
    if (!this.#worktreeBackups.has(path)) {
      this.#worktreeBackups.set(path, new RefBackup(path, { isWorktree: true }));
      const dotGit = readPointer(join(path, "gitdir"));
      if (dotGit) for (const file of settings) this.#ties.set(file, dirname(resolve(path, dotGit)));
    }
    this.#worktreeBackups.get(path)?.update();
  }

  #guardRepository(
    { path, workTree }: GitPlace,
    layout: GitLayout,
    { keeping, env, writable }: { keeping: ObjectProtection; env: NodeJS.ProcessEnv; writable: string[] },
  ): void {
    const objects = join(path, "objects");
    const outside = this.#outside.get(path) ?? settingsOutside(path, workTree ?? dirname(path), env);
    this.#outside.set(path, outside);
    layout.protected.push(...outside.filter((each) => !writable.includes(each)));
    const hasRoom = typeof keeping === "string" || this.#staged.has(path) || this.#staged.size < MAX_STAGED;
    if (keeping === "readOnly" || !hasRoom || !statsOf(objects)?.isDirectory()) {
      layout.protected.push(path);
      return;
    }
    layout.writable.push(path);
    layout.lifted.push(path);
    // A hooks folder is often a link into the project.
    layout.protected.push(
      ...new Set(
        settingsInside(path, false).flatMap((each) =>
          statsOf(each)?.isSymbolicLink() ? [each, realPath(each)] : each,
        ),
      ),
    );
    const backup = this.#backups.get(path) ?? new RefBackup(path);
    this.#backups.set(path, backup);
    backup.update();
    if (keeping === "held" || keeping === "copied") {
      const kept = KeptObjects.hold(objects, this, { isWritable: keeping === "copied" });
      if (keeping === "copied") {
        layout.protected.push(...kept.uncopied);
        this.#sealed.add(path);
      }
      this.#kept.set(path, kept);
      this.#held.add(kept);
      layout.protected.push(join(objects, "info/alternates"));
    } else if (keeping === "sealed") {
      this.#sealed.add(path);
      layout.sealedObjects.push(objects);
      layout.protected.push(join(objects, "info/alternates"));
    } else {
      const staged = this.#staged.get(path) ?? StagedObjects.create(keeping.stagingFolder(this.#staged.size), objects);
      this.#staged.set(path, staged);
      // A view that began before this repository was found has no staging folder for it.
      layout.protected.push(objects);
      layout.binds.push(...staged.binds);
    }
  }
}

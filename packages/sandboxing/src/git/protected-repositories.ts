// Lets Git record work in the user's repositories, and keeps their hooks, settings and objects as they are.
import { dirname, join, resolve } from "node:path";
import { realPath, statsOf } from "@codex/host";
import { errorMessage } from "@codex/protocol";
import type { Bind } from "../backend.ts";
import { isUnsearchable } from "../access.ts";
import type { Revert } from "../revert/restore.ts";
import type { Quarantine } from "../revert/safe-writes.ts";
import type { Slot } from "../slot.ts";
import { applyBranchChanges } from "./branch-settings.ts";
import type { GitPlace } from "./discovery.ts";
import { KeptObjects } from "./kept-objects.ts";
import { readPointer } from "./locate.ts";
import { RefBackup } from "./ref-backup.ts";
import { settingsInside, settingsOutside } from "./settings-paths.ts";
import { StagedObjects } from "./staged-objects.ts";
import { applySubmoduleSettings } from "./submodule-settings.ts";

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

interface Protection {
  keeping: ObjectProtection;
  env: NodeJS.ProcessEnv;
  /** The confinement's writable paths. */
  writable: string[];
}

export class ProtectedRepositories {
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

  /** Adds to `layout` what protects `place`. */
  protect(place: GitPlace, layout: GitLayout, protection: Protection): void {
    const { kind, path } = place;
    if (kind === "pointer") {
      layout.protected.push(path);
      this.#ties.set(path, dirname(path));
    } else if (kind === "worktree") {
      this.#guardWorktree(path, layout);
    } else {
      this.#guardRepository(place, layout, protection);
    }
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

  repairRefs(quarantine: Quarantine): Revert[] {
    return [...this.#backups.values(), ...this.#worktreeBackups.values()].flatMap((each) => each.repair(quarantine));
  }

  /** The sandbox has no process left. */
  release(): void {
    for (const objects of this.#held) objects.release(this);
    this.#held.clear();
  }

  /** The sandbox has closed. */
  reset(): void {
    for (const each of [this.#staged, this.#sealed, this.#backups, this.#worktreeBackups, this.#ties, this.#outside])
      each.clear();
  }

  close(): void {
    for (const objects of this.#kept.values()) objects.close(this);
    this.#kept.clear();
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

  #guardRepository({ path, workTree }: GitPlace, layout: GitLayout, { keeping, env, writable }: Protection): void {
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

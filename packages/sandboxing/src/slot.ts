// A sandbox's folder on disk: `projects/HASH/slots/N` in the state folder. Two overlays cannot share an upper layer, so each
// sandbox that is open for a project locks a slot of its own. A new sandbox takes the lowest free slot, whose caches are warm.
import { mkdirSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { type FileLock, namesIn, sha256Hex, statsOf, tryLock } from "@codex/host";
import { StagedObjects } from "./git/staged-objects.ts";

const MAX_SLOTS = 1000;
const PRIVATE = 0o700;

/** The slots that this process holds, which saves trying their locks. */
const taken = new Set<string>();

/** Locks a project's folder or a slot's. Null if the lock is held. */
export function lockFolder(folder: string, mode: "shared" | "exclusive"): FileLock | null {
  return tryLock(join(folder, "lock"), mode);
}

export class Slot {
  /** What all of a project's slots share. */
  readonly project: string;
  readonly folder: string;
  readonly #locks: FileLock[];

  private constructor(project: string, folder: string, locks: FileLock[]) {
    this.project = project;
    this.folder = folder;
    this.#locks = locks;
    taken.add(folder);
  }

  /** Null if the state folder cannot be written. */
  static take(stateFolder: string, projectPath: string): Slot | null {
    const project = join(stateFolder, "projects", sha256Hex(projectPath).slice(0, 16));
    let projectLock: FileLock | null = null;
    try {
      mkdirSync(join(project, "slots"), { recursive: true, mode: PRIVATE });
      projectLock = lockFolder(project, "shared");
      utimesSync(project, new Date(), new Date());
      for (let number = 0; projectLock !== null && number < MAX_SLOTS; number++) {
        const folder = join(project, "slots", String(number));
        if (taken.has(folder)) continue;
        const lock = lockFolder(folder, "exclusive");
        if (lock === null) continue;
        const slot = new Slot(project, folder, [projectLock, lock]);
        publishLeftObjects(folder);
        return slot;
      }
    } catch {
      // Commands then run with no caches, and Git can only read.
    }
    projectLock?.release();
    return null;
  }

  /** The slot that most sandboxes have used. */
  get firstFolder(): string {
    return join(this.project, "slots/0");
  }

  /** Whether no other sandbox is open for the project. */
  isAlone(): boolean {
    const others = namesIn(join(this.project, "slots")).map((name) => join(this.project, "slots", name));
    return others.every((folder) => {
      if (folder === this.folder) return true;
      const lock = taken.has(folder) ? null : lockFolder(folder, "shared");
      lock?.release();
      return lock !== null;
    });
  }

  stagingFolder(number: number): string {
    return join(this.folder, "git", `${process.pid}-${Date.now()}-${number}`);
  }

  close(): void {
    publishLeftObjects(this.folder);
    for (const lock of this.#locks) lock.release();
    taken.delete(this.folder);
  }
}

/** False if some could not be published, which then stay for the next try. */
export function publishLeftObjects(slotFolder: string): boolean {
  const parent = join(slotFolder, "git");
  const failed = (statsOf(parent) ? namesIn(parent) : []).filter((name) => {
    try {
      StagedObjects.recover(join(parent, name));
      return false;
    } catch {
      return true;
    }
  });
  return failed.length === 0;
}

import { renameSync, symlinkSync } from "node:fs";
import { dirname } from "node:path";
import type { Confinement } from "@codex/protocol";
import { ancestors, canRead, canWrite, isOutOfSight, linkTarget, realPath, statsOf } from "../paths.ts";
import { holdPlaceholder } from "./placeholders.ts";

type MountKind = "writable" | "readOnly" | "emptyFolder" | "unreadableFile" | "devices" | "processes";

const ARGUMENTS: Record<MountKind, (path: string) => string[]> = {
  writable: (path) => ["--bind", path, path],
  readOnly: (path) => ["--ro-bind", path, path],
  emptyFolder: (path) => ["--tmpfs", path, "--remount-ro", path],
  // The mount forbids devices, so opening this one is denied.
  unreadableFile: (path) => ["--ro-bind", "/dev/null", path],
  devices: (path) => ["--dev", path],
  processes: (path) => ["--proc", path],
};

/** The view of the file system that a confinement describes, as bubblewrap's arguments. */
export class MountPlan {
  readonly #confinement: Confinement;
  readonly #mounts = new Map<string, MountKind>([["/", "readOnly"]]);
  readonly #cleanups: (() => void)[] = [];

  constructor(confinement: Confinement) {
    this.#confinement = confinement;
    for (const path of confinement.writable) {
      // A root that has become a link since it was resolved would open up the link's target.
      if (canWrite(confinement, path) && statsOf(path) && realPath(path) === path) this.#mounts.set(path, "writable");
    }
    this.#mounts.set("/dev", "devices").set("/proc", "processes");
    for (const path of confinement.protected) this.#protect(path);
    for (const path of confinement.hidden) this.#hide(path);
    this.#pinFoldersAboveMounts();
  }

  /** Outer mounts come first, so that the most specific one ends up on top. */
  get arguments(): string[] {
    const ordered = [...this.#mounts].sort(([a], [b]) => a.length - b.length);
    return ordered.flatMap(([path, kind]) => ARGUMENTS[kind](path));
  }

  release(): void {
    for (const cleanup of this.#cleanups.splice(0)) cleanup();
  }

  #protect(path: string): void {
    const folder = dirname(path);
    if (!canWrite(this.#confinement, folder) || !canRead(this.#confinement, path)) return;
    if (
      this.#enclosingKind(path) === "emptyFolder" ||
      (this.#mounts.has(path) && this.#mounts.get(path) !== "writable")
    )
      return;
    if (!statsOf(folder)?.isDirectory()) {
      this.#protect(folder);
      return;
    }
    const target = linkTarget(path);
    if (target !== null) {
      this.#cleanups.push(() => restoreLink(path, target));
      return;
    }
    try {
      const release = holdPlaceholder(path);
      if (release) this.#cleanups.push(release);
      this.#mounts.set(path, release ? "emptyFolder" : "readOnly");
    } catch {
      // We cannot create it, but a command might, after a chmod or once the disk has room.
      this.#mounts.set(statsOf(path) ? path : folder, "readOnly");
    }
  }

  #hide(path: string): void {
    if (isOutOfSight(path)) {
      this.#hide(dirname(path));
      return;
    }
    const stats = statsOf(path);
    if (!stats || stats.isSymbolicLink() || !canRead(this.#confinement, dirname(path))) return;
    this.#mounts.set(path, stats.isDirectory() ? "emptyFolder" : "unreadableFile");
  }

  /** A mount point cannot be renamed. Without this, moving a folder would take what it guards out from under its rule. */
  #pinFoldersAboveMounts(): void {
    for (const folder of new Set([...this.#mounts.keys()].flatMap(ancestors))) {
      if (!this.#mounts.has(folder) && this.#enclosingKind(folder) === "writable") this.#mounts.set(folder, "writable");
    }
  }

  #enclosingKind(path: string): MountKind | undefined {
    const enclosing = ancestors(path).find((folder) => this.#mounts.has(folder));
    return this.#mounts.get(enclosing ?? "/");
  }
}

/** Nothing can be mounted on a link, so a protected one is put back afterwards. What took its place is kept beside it. */
function restoreLink(path: string, target: string): void {
  if (linkTarget(path) === target) return;
  try {
    if (statsOf(path)) renameSync(path, `${path}.rejected-${Date.now()}`);
    symlinkSync(target, path);
  } catch {
    // Its folder is gone, or another command has just put it back.
  }
}

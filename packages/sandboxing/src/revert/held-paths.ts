// Protected paths that the kernel leaves writable. While a sandbox has processes, each path is held: a change to it is
// reverted to a snapshot.
import { basename, dirname, join } from "node:path";
import { realPath } from "@codex/host";
import { parseGitConfig } from "../git/config-file.ts";
import type { ChangeFilter } from "../git/sanitizer.ts";
import { restore, type Revert } from "./restore.ts";
import type { Quarantine } from "./safe-writes.ts";
import { type Snapshot, takeSnapshot } from "./snapshot.ts";

interface HeldPath {
  snapshot: Snapshot;
  holders: Set<HeldPaths>;
}

/** All sandboxes share these. Otherwise one sandbox could snapshot a file that another's command has just planted. */
const shared = new Map<string, HeldPath>();

export interface HoldOptions {
  /** Names the paths inside that may change. */
  skips: (path: string) => boolean;
  /** For a Git config. */
  allowsChange?: ChangeFilter;
}

export class HeldPaths {
  readonly #own = new Map<string, HoldOptions>();
  /** Every path that was ever held. Their snapshots are reused until the sandbox closes. */
  readonly #used = new Set<string>();
  readonly #given = new Set<string>();

  get paths(): string[] {
    return [...this.#own.keys()];
  }

  get snapshots(): [path: string, snapshot: Snapshot][] {
    return this.paths.map((path) => [path, shared.get(path)?.snapshot ?? null]);
  }

  /** A path that no sandbox holds gets a new snapshot. */
  hold(paths: string[], options: HoldOptions): void {
    for (const given of paths.filter((path) => !this.#given.has(path))) {
      const path = join(realPath(dirname(given)), basename(given));
      const held = shared.get(path) ?? { snapshot: null, holders: new Set() };
      if (held.holders.size === 0) held.snapshot = takeSnapshot(path, held.snapshot, options.skips);
      shared.set(path, held);
      held.holders.add(this);
      this.#own.set(path, options);
      this.#used.add(path);
      this.#given.add(given);
    }
  }

  /** Takes new snapshots, after a change that the user agreed to. */
  acceptChanges(): void {
    for (const [path, { skips }] of this.#own) {
      const held = shared.get(path);
      if (held) held.snapshot = takeSnapshot(path, held.snapshot, skips);
    }
  }

  /** Leaves alone the paths that `mayBeMissing` names. */
  restore(quarantine: Quarantine, mayBeMissing: (path: string) => boolean): Revert[] {
    return [...this.#own].flatMap(([path, { skips, allowsChange }]) => {
      const held = shared.get(path);
      if (!held || mayBeMissing(path)) return [];
      // Git often writes a config twice in a row. Reading it again here would revert a version that was never checked.
      const now = allowsChange && takeSnapshot(path, held.snapshot);
      if (!now || !isTolerated(held.snapshot, now, allowsChange))
        return restore(path, held.snapshot, quarantine, skips);
      held.snapshot = now;
      return [];
    });
  }

  release(paths = this.paths): void {
    for (const path of paths) {
      shared.get(path)?.holders.delete(this);
      this.#own.delete(path);
    }
    this.#given.clear();
  }

  close(): void {
    this.release();
    for (const path of this.#used) if (shared.get(path)?.holders.size === 0) shared.delete(path);
  }
}

function isTolerated(before: Snapshot, now: Snapshot, allowsChange: ChangeFilter): boolean {
  if (now === before) return true;
  const [old, changed] = [before, now].map((snapshot) => {
    if (!snapshot) return [];
    return snapshot.kind === "file" && snapshot.content !== null
      ? parseGitConfig(Buffer.from(snapshot.content, "base64").toString())
      : null;
  });
  return Boolean(old && changed && allowsChange(old, changed));
}

import { type FSWatcher, watch } from "node:fs";
import { identityOf } from "@codex/host";

/** A busy folder costs at most one look in this time. */
const PAUSE_MS = 10;
/** For changes that no watcher sees, as on a network file system or once the user's watches are used up. */
const POLL_MS = 1000;

/** Calls back soon after an entry of certain folders has changed. */
export class FolderWatchers {
  readonly #onChange: () => void;
  readonly #watchers = new Map<string, { watcher: FSWatcher; identity: string }>();
  #names = new Map<string, Set<string> | null>();
  #pause: NodeJS.Timeout | undefined;
  #poll: NodeJS.Timeout | undefined;
  #hasMissed = false;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  /** Takes the names that matter in each folder, or null if all do. */
  set(names: Map<string, Set<string> | null>): void {
    this.#names = names;
    for (const [folder, { watcher, identity }] of this.#watchers) {
      if (names.has(folder) && identityOf(folder) === identity) continue;
      watcher.close();
      this.#watchers.delete(folder);
    }
    for (const folder of names.keys()) if (!this.#watchers.has(folder)) this.#watch(folder);
    this.#poll ??= setInterval(this.#onChange, POLL_MS).unref();
  }

  stop(): void {
    for (const { watcher } of this.#watchers.values()) watcher.close();
    this.#watchers.clear();
    clearTimeout(this.#pause);
    clearInterval(this.#poll);
    this.#pause = this.#poll = undefined;
  }

  #watch(folder: string): void {
    const identity = identityOf(folder);
    if (!identity) return;
    try {
      const watcher = watch(folder, { persistent: false }, (_, name) => {
        if (this.#names.get(folder)?.has(name ?? "") ?? true) this.#changed();
      });
      this.#watchers.set(folder, { watcher: watcher.on("error", () => {}), identity });
    } catch {
      // The poll covers it.
    }
  }

  #changed(): void {
    this.#hasMissed = this.#pause !== undefined;
    if (this.#pause) return;
    this.#pause = setTimeout(() => {
      this.#pause = undefined;
      if (this.#hasMissed) this.#changed();
    }, PAUSE_MS).unref();
    this.#onChange();
  }
}

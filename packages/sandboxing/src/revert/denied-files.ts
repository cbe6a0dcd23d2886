// A sandbox knows no patterns, so it cannot keep a command from creating a file that a rule denies. Such a file is moved away.
import { clockMs, type Confinement } from "@codex/protocol";
import { canWrite } from "../access.ts";
import { restore, type Revert } from "./restore.ts";
import type { Quarantine } from "./safe-writes.ts";

/** Lists the existing paths that commands may not create. Links among them are not resolved. */
export type DeniedSearch = () => string[];

/** While processes run, the next search waits this many times as long as the last one took, and at least `MIN_REST_MS`. */
const REST_FACTOR = 20;
const MIN_REST_MS = 500;

export class DeniedFiles {
  #watch: { search: DeniedSearch; before: Set<string> } | null = null;
  readonly #confinements = new Set<Confinement>();
  #dueAt = 0;

  /** Call before a process starts. Until `stop`, each new match counts as a command's. */
  watch(search: DeniedSearch | undefined, confinement: Confinement, quarantine: Quarantine): Revert[] {
    const isSame = search === this.#watch?.search;
    const reverts = isSame ? [] : this.takeBack(quarantine);
    if (!isSame) this.#watch = search ? { search, before: this.#run(search) } : null;
    this.#confinements.add(confinement);
    return reverts;
  }

  get isDue(): boolean {
    return clockMs() >= this.#dueAt;
  }

  takeBack(quarantine: Quarantine): Revert[] {
    const watch = this.#watch;
    if (!watch) return [];
    const isWritable = (path: string): boolean => [...this.#confinements].some((each) => canWrite(each, path));
    return [...this.#run(watch.search)]
      .filter((path) => !watch.before.has(path) && isWritable(path))
      .flatMap((path) => restore(path, null, quarantine));
  }

  /** The present matches are the user's. */
  accept(): void {
    if (this.#watch) this.#watch.before = this.#run(this.#watch.search);
  }

  /** The sandbox has no process left. */
  stop(): void {
    this.#watch = null;
    this.#confinements.clear();
  }

  #run(search: DeniedSearch): Set<string> {
    const startedAt = clockMs();
    const found = new Set(search());
    this.#dueAt = clockMs() + Math.max((clockMs() - startedAt) * REST_FACTOR, MIN_REST_MS);
    return found;
  }
}

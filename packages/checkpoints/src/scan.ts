// Finds what has changed in a project since it was last listed. Only a file whose stamp differs is read.
import { readdirSync, type Stats } from "node:fs";
import { setImmediate as nextTurnOfEventLoop } from "node:timers/promises";
import { clockMs, UserError } from "@codex/protocol";
import { statsOf } from "@codex/sandboxing";
import { Arrivals } from "./arrivals.ts";
import {
  ABSENT,
  type FileState,
  isFolder,
  kindOf,
  leftOut,
  type LeftOutReason,
  type Reading,
  readState,
  stampOf,
  unsettledStamp,
  whyLeftOut,
} from "./file-state.ts";
import { IgnoreRules } from "./ignore-rules.ts";

export type Entry = [name: string, stamp: string, state: FileState];

/** Each folder's entries, by its path from the root, which is empty or ends in `/`. */
export type Listing = Map<string, Entry[]>;

export interface Change {
  /** Absolute. */
  path: string;
  before: FileState;
  after: FileState;
  /** The file came from a place that is not covered. */
  isMovedIn?: boolean;
  /** Someone else changed it too while the turn ran. */
  isMixed?: boolean;
}

export interface ScanOptions extends Reading {
  /** It holds the store, and may lie inside the project. */
  ownFolder: string;
  /** The hidden paths that exist. A file that has not changed is looked up here, which is quicker than `isHidden`. */
  hiddenPaths: Set<string>;
}

export class TooLargeError extends UserError {}

const MAX_ENTRIES = 200_000;
const MAX_READ_BYTES = 2 * 1024 ** 3;
const BUSY_MS = 25;
/** What Node puts in a name for each byte that is not UTF-8. */
const NOT_UTF8 = "\uFFFD";

/** What a folder passes down to those in it. */
interface Inherited {
  rules: IgnoreRules;
  /** Earlier verdicts on what is ignored no longer hold. */
  rulesChanged: boolean;
  /** What a path was, if the old listing lacks it. */
  unlisted: FileState;
}

export class Scan {
  readonly changes: Change[] = [];
  /** Folders whose entries differ from the old listing's. Null for one that is gone. */
  readonly folders = new Map<string, Entry[] | null>();
  readonly #root: string;
  readonly #old: Listing;
  readonly #options: ScanOptions;
  readonly #arrivals: Arrivals;
  readonly #startedAt = Date.now();
  #restedAt = clockMs();
  #entries = 0;
  #bytes = 0;

  /** `since` is when the oldest checkpoint that will get the changes began, or 0 if there is none. */
  constructor(root: string, old: Listing, since: number, options: ScanOptions) {
    this.#root = root.replace(/\/?$/, "/");
    this.#old = old;
    this.#options = options;
    this.#arrivals = new Arrivals(old, since);
  }

  async run(): Promise<this> {
    const rules = new IgnoreRules(null, `${this.#root}.git/info/exclude`, "");
    await this.#visit("", true, { rules, rulesChanged: false, unlisted: ABSENT });
    return this;
  }

  async #visit(folder: string, namesChanged: boolean, outer: Inherited): Promise<void> {
    const known = this.#old.get(folder);
    const names = namesChanged || !known ? this.#namesIn(folder) : null;
    const byName = names && new Map(known?.map((entry) => [entry[0], entry]));
    const inherited = this.#rulesIn(folder, names, known ?? [], outer);
    const entries: Entry[] = [];
    for (const old of names?.map((name) => byName?.get(name) ?? name) ?? known ?? []) {
      const entry = this.#examine(folder, old, inherited);
      if (entry) entries.push(entry);
      if (entry !== old && clockMs() - this.#restedAt > BUSY_MS) await this.#rest();
      if (!entry?.[2].startsWith("folder")) continue;
      const unlisted =
        typeof old !== "string" && whyLeftOut(old[2]) && isFolder(old[2])
          ? leftOut("ignored", null)
          : inherited.unlisted;
      await this.#visit(`${folder}${entry[0]}/`, entry !== old, { ...inherited, unlisted });
    }
    for (const name of names ?? []) byName?.delete(name);
    for (const [name, , state] of byName?.values() ?? []) this.#note(folder, name, state, ABSENT);
    if (entries.length !== known?.length || entries.some((entry, index) => entry !== known[index]))
      this.folders.set(folder, entries);
    if (clockMs() - this.#restedAt > BUSY_MS) await this.#rest();
  }

  #namesIn(folder: string): string[] {
    try {
      const path = this.#root + folder;
      return readdirSync(path).filter((name) => path + name !== this.#options.ownFolder);
    } catch {
      // A folder that was closed has not been emptied.
      return this.#old.get(folder)?.map(([name]) => name) ?? [];
    }
  }

  #rulesIn(folder: string, names: string[] | null, known: Entry[], outer: Inherited): Inherited {
    const file = `${this.#root}${folder}.gitignore`;
    const oldStamp = known.find(([name]) => name === ".gitignore")?.[1];
    const stats = (names ? names.includes(".gitignore") : oldStamp !== undefined) ? statsOf(file) : undefined;
    return {
      ...outer,
      rules: stats?.isFile() ? new IgnoreRules(outer.rules, file, folder) : outer.rules,
      rulesChanged: outer.rulesChanged || oldStamp !== (stats && stampOf(stats)),
    };
  }

  /** Returns `old` itself if nothing has changed, and null if the entry is gone. A new entry comes as its name. */
  #examine(folder: string, old: Entry | string, { rules, rulesChanged, unlisted }: Inherited): Entry | null {
    if (++this.#entries > MAX_ENTRIES) throw new TooLargeError(`it holds more than ${MAX_ENTRIES} files`);
    const [name, oldStamp, before] = typeof old === "string" ? [old, "", unlisted] : old;
    const path = this.#root + folder + name;
    const stats = statsOf(path);
    if (!stats && name.includes(NOT_UTF8))
      return typeof old === "string" ? this.#unopened(folder, name, before, "unreadable") : old;
    if (!stats) {
      if (typeof old !== "string") this.#note(folder, name, before, ABSENT);
      return null;
    }
    if (name === ".git") return typeof old === "string" ? this.#unopened(folder, name, before, "ignored") : old;
    const stamp = stampOf(stats);
    const { hiddenPaths, isHidden } = this.#options;
    const wasHidden = before.startsWith("hidden");
    const hidingChanged =
      (wasHidden || (hiddenPaths.size > 0 && hiddenPaths.has(path))) && wasHidden !== isHidden(path);
    const isSame = typeof old !== "string" && stamp === oldStamp && !hidingChanged;
    if (isSame && !rulesChanged) return old;
    const isIgnored = rules.ignores(folder + name + (stats.isDirectory() ? "/" : ""));
    if (isSame && isIgnored === (kindOf(before) === "ignored")) return old;
    const after = isIgnored ? leftOut("ignored", stats) : this.#read(path, stats);
    this.#note(folder, name, before, after, !isIgnored && this.#arrivals.includes(stats, oldStamp));
    return [name, this.#isSettled(stats) ? stamp : unsettledStamp(stats), after];
  }

  /** It is never looked into, but listing it lets the user be told when it goes. */
  #unopened(folder: string, name: string, before: FileState, reason: LeftOutReason): Entry {
    const state = leftOut(reason, null);
    this.#note(folder, name, before, state);
    return [name, "", state];
  }

  #read(path: string, stats: Stats): FileState {
    if (stats.size <= this.#options.maxFileBytes) this.#bytes += stats.size;
    if (this.#bytes > MAX_READ_BYTES) throw new TooLargeError("its files take more than 2 GB");
    return readState(path, stats, this.#options);
  }

  /** A file that changed a moment ago can change again within one tick of the file system's clock, and keep its stamp. */
  #isSettled({ ctimeMs }: Stats): boolean {
    return ctimeMs < this.#startedAt - (ctimeMs % 1000 === 0 ? 2000 : 20);
  }

  #note(folder: string, name: string, before: FileState, after: FileState, isMovedIn = false): void {
    if (before === after) return;
    // A first listing has nothing to differ from.
    if (this.#old.size > 0) this.changes.push({ path: this.#root + folder + name, before, after, isMovedIn });
    if (kindOf(before) !== "folder" || kindOf(after) === "folder") return;
    const inner = `${folder}${name}/`;
    const innerAfter = whyLeftOut(after) && isFolder(after) ? leftOut("ignored", null) : ABSENT;
    for (const [child, , state] of this.#old.get(inner) ?? []) this.#note(inner, child, state, innerAfter);
    this.folders.set(inner, null);
  }

  async #rest(): Promise<void> {
    await nextTurnOfEventLoop();
    this.#restedAt = clockMs();
  }
}

import type { Config } from "@codex/config";
import type { Hiding } from "@codex/extension";
import type { DurableDatabase } from "@codex/state";
import { isWithin, realPath, statsOf } from "@codex/sandboxing";
import { dirname } from "node:path";
import { Blobs } from "./blobs.ts";
import { checkpointDatabase } from "./database.ts";
import { ABSENT, type FileState, readState, whyLeftOut } from "./file-state.ts";
import { forgetHidden } from "./forget-hidden.ts";
import { isAlive, Journal } from "./journal.ts";
import { Listings } from "./listings.ts";
import { prune } from "./prune.ts";
import type { ScanOptions } from "./scan.ts";

const MB = 1024 * 1024;
const DAY_MS = 86_400_000;

/** Where and how files are read. */
export interface Scope {
  root: string;
  config: Config;
  hiding?: () => Hiding;
}

export class CheckpointStore {
  readonly blobs: Blobs;
  readonly journal: Journal;
  readonly #home: string;
  readonly #database: DurableDatabase;
  readonly #listings: Listings;

  constructor(codexHome: string) {
    this.#home = realPath(codexHome);
    this.#database = checkpointDatabase(codexHome);
    this.blobs = new Blobs(this.#database);
    this.journal = new Journal(this.#database);
    this.#listings = new Listings(this.#database, this.journal, this.blobs);
  }

  async scan(scope: Scope): Promise<void> {
    const options = this.#options(scope);
    const changes = await this.#listings.refresh(scope.root, options);
    const nowHidden = changes.filter(({ path, after }) => whyLeftOut(after) && options.isHidden(path));
    if (nowHidden.length > 0)
      this.forgetHidden(
        scope,
        nowHidden.map(({ before }) => before),
      );
  }

  /** Removes the copies of the project's files that have become hidden. */
  forgetHidden(scope: Scope, dropped: FileState[] = []): void {
    const { hiddenPaths, isHidden } = this.#options(scope);
    if (this.#database.exists) forgetHidden(this.#database, [...hiddenPaths], isHidden, dropped);
  }

  /** A path's state at the last scan. Null if that did not read it. */
  listed(path: string, root: string): FileState | null {
    return this.#listings.stateOf(path, root);
  }

  /** What is at each path now, with the contents stored. Nothing counts as being behind a symbolic link. */
  capture(paths: string[], scope: Scope): FileState[] {
    const options = this.#options(scope);
    const read = (path: string): FileState =>
      realPath(dirname(path)) === dirname(path) ? readState(path, statsOf(path), options) : ABSENT;
    const states = paths.map(read);
    this.blobs.flush();
    return states;
  }

  /** What is at a path now, with nothing stored. */
  peek(path: string, scope: Scope): FileState {
    return readState(path, statsOf(path), { ...this.#options(scope), keep: () => {} });
  }

  /** Completes a checkpoint with its paths as they are now. Call it after a scan, if it was watching. */
  finish(id: number, paths: string[], scope: Scope, isCut = false): void {
    const states = this.capture(paths, scope);
    this.#database.write(() => {
      this.journal.add(
        id,
        paths.map((path, index) => ({ path, before: ABSENT, after: states[index] ?? ABSENT })),
      );
      this.journal.close(id, isCut);
    });
  }

  /** Completes the checkpoints of processes that died. True if a living one is still recording in the project. */
  async recover(scope: Scope): Promise<boolean> {
    if (!this.#database.exists) return false;
    const unfinished = this.journal.unfinished(scope.root);
    const orphans = unfinished.filter(({ owner }) => !isAlive(owner ?? ""));
    if (orphans.some(({ id }) => this.journal.watchers(scope.root).includes(id))) await this.scan(scope);
    for (const { id, kind } of orphans) {
      const named = this.journal.changes(id).filter(({ before, after }) => kind === "undo" || before === after);
      this.finish(
        id,
        named.map(({ path }) => path),
        scope,
        true,
      );
    }
    return orphans.length < unfinished.length;
  }

  prune({ checkpoints = {} }: Config, now?: number): void {
    const { max_age_days: days = 14, max_store_mb: megabytes = 2048 } = checkpoints;
    prune(this.#database, { maxAgeMs: days * DAY_MS, maxBytes: megabytes * MB }, now);
  }

  close(): void {
    this.#database.close();
  }

  #options({ root, config, hiding }: Scope): ScanOptions {
    const { hiddenPaths = [], isHidden = () => false } = hiding?.() ?? {};
    return {
      isHidden,
      hiddenPaths: new Set(hiddenPaths.filter((path) => isWithin(root, path))),
      maxFileBytes: (config.checkpoints?.max_file_mb ?? 10) * MB,
      keep: (hash, bytes) => this.blobs.keep(hash, bytes),
      ownFolder: this.#home,
    };
  }
}

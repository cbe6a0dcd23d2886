import { dirname, join } from "node:path";
import type { Config } from "@codex/config";
import type { HiddenPaths } from "@codex/extension";
import { isWithin, realPath } from "@codex/host";
import { UserError } from "@codex/protocol";
import type { DurableDatabase } from "@codex/state";
import { type Found, readState, statsAt } from "../disk.ts";
import { ABSENT, type ContentId, contentOf, type FileState } from "../file-state.ts";
import type { ScanOptions } from "../scan/measure.ts";
import type { Pacer } from "../scan/pacer.ts";
import { type Observer, Project } from "../scan/project.ts";
import { Contents } from "./contents.ts";
import { checkpointDatabase } from "./database.ts";
import { forgetHidden } from "./forget-hidden.ts";
import { Journal } from "./journal.ts";
import { LargeFiles } from "./large-files.ts";
import { Listing } from "./listing.ts";
import { Notes } from "./notes.ts";
import { prune } from "./prune.ts";

const MB = 1024 * 1024;
const STEP_BYTES = 64 * 1024;
const DAY_MS = 86_400_000;
const DEFAULTS = { max_age_days: 14, max_store_mb: 2048, max_file_mb: 1 };
/** After this long with no turn, a project's memory and watches are given back. */
const IDLE_MS = 120_000;

/** Where and how files are read. */
export interface Scope {
  root: string;
  config: Config;
  hiding?: () => HiddenPaths;
}

export class CheckpointStore {
  readonly contents: Contents;
  readonly journal: Journal;
  readonly listing: Listing;
  readonly notes: Notes;
  readonly #home: string;
  readonly #database: DurableDatabase;
  readonly #projects = new Map<string, { project: Project; idle?: NodeJS.Timeout }>();

  constructor(codexHome: string) {
    this.#home = realPath(codexHome);
    this.#database = checkpointDatabase(codexHome);
    this.contents = new Contents(this.#database, new LargeFiles(join(codexHome, "checkpoints")));
    this.journal = new Journal(this.#database);
    this.listing = new Listing(this.#database);
    this.notes = new Notes(this.#database);
  }

  get exists(): boolean {
    return this.#database.exists;
  }

  /** Threads share one if the same files are hidden from them. Call `release` when done with it. */
  projectOf(scope: Scope): Project {
    const options = this.#options(scope);
    const hiddenPaths = scope.hiding?.().hiddenPaths.filter((path) => isWithin(scope.root, path)) ?? [];
    const key = JSON.stringify([scope.root, options.maxFileBytes, hiddenPaths]);
    const known = this.#projects.get(key);
    clearTimeout(known?.idle);
    if (!known && hiddenPaths.length > 0 && this.#database.exists)
      forgetHidden(this.#database, this.contents.large, hiddenPaths, options.isHidden);
    // One that is idle may rely on copies that have just gone.
    for (const [other, { project }] of known ? [] : this.#projects)
      if (project.root === scope.root && project.observers.size === 0) this.#drop(other);
    const project = known?.project ?? new Project(scope.root, options, this.contents, this.listing);
    project.options = options;
    this.#projects.set(key, { project });
    return project;
  }

  release(project: Project): void {
    project.releaseLargeFiles();
    for (const [key, entry] of this.#projects) {
      if (entry.project !== project || project.observers.size > 0) continue;
      clearTimeout(entry.idle);
      entry.idle = setTimeout(() => this.#drop(key), IDLE_MS).unref();
    }
  }

  /** Stores what jobs have done since their turns ended, in one project or in all. Names those that still run. */
  async catchUp(root?: string): Promise<string[]> {
    const running: string[] = [];
    for (const observer of this.#observers(root)) running.push(...((await observer.catchUp?.()) ?? []));
    return running;
  }

  /** Throws unless the store can be written, and has room for a call's steps and `bytes` of contents. */
  checkRoom(bytes: number): void {
    this.#database.write((database) => {
      database.prepare("INSERT INTO contents VALUES ('trial', 0, zeroblob(?))").run(Math.min(bytes + STEP_BYTES, MB));
      database.exec("DELETE FROM contents WHERE id = 'trial'");
    });
    // SQLite writes none of those pages to the disk.
    this.checkDisk(bytes);
  }

  /** The cheap part of `checkRoom`, for a store that exists. */
  checkDisk(bytes: number): void {
    if (this.contents.large.roomOnDisk() < bytes + STEP_BYTES)
      throw new UserError(`The disk that holds ${this.#home} is full. Free some space, and try again.`);
  }

  /** Call before this process writes to a file. */
  async beforeOwnWrite(path: string): Promise<void> {
    for (const { project } of this.#projects.values()) await project.held.saveNow(path);
  }

  /** Reads what is at a path now, and stores nothing. Nothing counts as being behind a symbolic link. */
  reader(scope: Scope): (path: string, known?: (ContentId | null)[]) => Found {
    const options = this.#options(scope);
    const folders = new Map<string, boolean>();
    return (path, known) => {
      const isReal = folders.get(dirname(path)) ?? realPath(dirname(path)) === dirname(path);
      folders.set(dirname(path), isReal);
      return isReal ? readState(path, statsAt(path), options, known) : { state: ABSENT };
    };
  }

  /** What is at each path now, with the contents of small files stored. */
  async capture(paths: string[], scope: Scope, pacer: Pacer): Promise<FileState[]> {
    const read = this.reader(scope);
    const states: FileState[] = [];
    for (const path of paths) {
      const { state, bytes } = read(path);
      const id = contentOf(state);
      if (id && bytes) this.contents.keep(id, bytes);
      states.push(state);
      if (pacer.step()) await pacer.rest();
    }
    this.contents.flush();
    return states;
  }

  prune({ checkpoints }: Config, now?: number): void {
    const { max_age_days: days, max_store_mb: megabytes } = { ...DEFAULTS, ...checkpoints };
    // No stored step names the contents that a job has replaced since its turn.
    if (this.#database.exists && !this.#observers().some((each) => each.catchUp))
      prune(this.#database, this.contents.large, { maxAgeMs: days * DAY_MS, maxBytes: megabytes * MB }, now);
  }

  close(): void {
    for (const key of this.#projects.keys()) this.#drop(key);
    this.#database.close();
  }

  #observers(root?: string): Observer[] {
    const projects = [...this.#projects.values()].map(({ project }) => project);
    return projects.flatMap((project) => (project.root === (root ?? project.root) ? [...project.observers] : []));
  }

  #drop(key: string): void {
    const entry = this.#projects.get(key);
    clearTimeout(entry?.idle);
    entry?.project.close();
    this.#projects.delete(key);
  }

  #options({ config, hiding }: Scope): ScanOptions {
    const { max_file_mb: fileMegabytes, max_store_mb: storeMegabytes } = { ...DEFAULTS, ...config.checkpoints };
    this.contents.large.maxCopyBytes = storeMegabytes * MB;
    return {
      isHidden: hiding?.().isHidden ?? ((): boolean => false),
      maxFileBytes: fileMegabytes * MB,
      originalId: (id) => this.contents.originalId(id),
      ownFolder: this.#home,
    };
  }
}

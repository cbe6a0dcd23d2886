// What one process knows of a project's files. Its threads share it. A scan reports to each thread that has a command running.
import { relative, sep } from "node:path";
import { statsOf } from "@codex/host";
import { OneAtATime } from "@codex/protocol";
import { readState, statsAt } from "../disk.ts";
import { type Change, contentOf, type FileState } from "../file-state.ts";
import { nameIn } from "../git/refs.ts";
import { Repository } from "../git/repository.ts";
import { RepositoryWatch } from "../git/repository-watch.ts";
import { HeldFiles } from "../record/held-files.ts";
import { freeze, type Job } from "../record/jobs.ts";
import type { Contents } from "../store/contents.ts";
import type { Listing } from "../store/listing.ts";
import { type Admission, isRecentVerdict, tooLargeEntry } from "./admission.ts";
import { fits, LIMITS, MAX_UNCOPIED_FILES, measure, type ScanOptions } from "./measure.ts";
import { Pacer, type Pacing } from "./pacer.ts";
import { Scan } from "./scan.ts";
import { type Entry, Tree } from "./tree.ts";
import { Watch } from "./watch.ts";

/** Looking at fewer files takes less time than setting up a watch and closing it. */
const MIN_WATCHED_ENTRIES = 500;
const MAX_NESTED_REPOSITORIES = 200;

/** Changes, and the time within which they happened. */
export interface Observation {
  changes: Change[];
  startedAt: number;
  endedAt: number;
}

export interface Observer {
  /** Whether any of its commands may be at work. */
  isActive(): boolean;
  observe(observation: Observation): void;
  /** Its commands that are running. */
  jobs(): Job[];
  /** Present if its turn has ended. Stores what its commands are known to have done by now, and names those still running. */
  catchUp?: () => Promise<string[]>;
}

export class Project {
  readonly root: string;
  readonly held: HeldFiles;
  readonly observers = new Set<Observer>();
  tree = new Tree();
  /** Its `isHidden` may be replaced by one that hides the same paths. */
  options: ScanOptions;
  readonly #contents: Contents;
  readonly #listing: Listing;
  readonly #queue = new OneAtATime();
  readonly #watch = new Watch();
  /** By their folders, relative to the root. */
  readonly #nested = new Map<string, RepositoryWatch>();
  #git: RepositoryWatch | null = null;
  #state: "unscanned" | "scanned" | "stale" | "tooLarge" = "unscanned";
  /** How the first scan takes the root. A repository's folders are measured one by one. */
  #admission: Admission = "unmeasured";
  #scannedAt = 0;
  #inode = 0;

  constructor(root: string, options: ScanOptions, contents: Contents, listing: Listing) {
    this.root = root;
    this.options = options;
    this.#contents = contents;
    this.#listing = listing;
    this.held = new HeldFiles(contents.large, () => freeze([...this.observers].flatMap((each) => each.jobs())));
  }

  /** Whether the root itself is too large to scan. A repository never is. */
  get isTooLarge(): boolean {
    return this.#state === "tooLarge";
  }

  /** The paths whose content is neither copied nor held by Git, with their states. */
  get uncovered(): Map<string, FileState> {
    return this.isTooLarge ? new Map([[this.root, "large folder"]]) : this.tree.leftOut;
  }

  /** Gives the folders that it has just found too large. */
  scan(pacing: Pacing = {}): Promise<string[]> {
    return this.#queue.run(async () => {
      const pacer = new Pacer(pacing);
      try {
        pacing.signal?.throwIfAborted();
        return await this.#scan(pacer);
      } finally {
        pacer.finish();
      }
    });
  }

  /** Has later scans cover the refs and indexes of nested repositories too. Call it only before Git runs, since it reads them all. */
  watchNestedRepositories(): Promise<void> {
    return this.#queue.run(async () => {
      for (const [path, { entries }] of this.tree.folders)
        if (entries.has(".git")) await this.#watchRepository(path.slice(0, -1));
    });
  }

  /** The same for one repository, which may lie where no scan goes. */
  watchRepository(workTree: string): Promise<void> {
    return this.#queue.run(() => this.#watchRepository(workTree));
  }

  /** Lets go of large files, as far as no command needs them held. */
  releaseLargeFiles(): void {
    if (![...this.observers].some((observer) => observer.isActive())) this.held.releaseAll(this.observers.size === 0);
  }

  close(): void {
    this.#watch.stop();
    this.held.releaseAll(true);
  }

  async #scan(pacer: Pacer): Promise<string[]> {
    const startedAt = Date.now();
    const stored = this.#state === "unscanned" ? await this.#begin(pacer) : null;
    if (this.isTooLarge) {
      this.#report(await this.#nestedChanges());
      this.#contents.flush();
      this.#scannedAt = startedAt;
      return [];
    }
    const { tree } = this;
    const inode = statsOf(this.root)?.ino ?? 0;
    const names = this.#watch.take(tree.linked);
    const isPartial = names && this.#state === "scanned" && inode === this.#inode;
    if (!isPartial) pacer.total += this.#git?.repository.index()?.count ?? 0;
    if (
      !this.#watch.isOn &&
      pacer.total + tree.copied.entries + tree.large.size + (stored?.size ?? 0) >= MIN_WATCHED_ENTRIES
    )
      this.#watch.start(this.root);
    const lineEndingsCheckedAt = stored ? this.#listing.lineEndingsCheckedAt(this.root) : 0;
    const { options } = this;
    const scan = new Scan({
      tree,
      contents: this.#contents,
      watch: this.#watch,
      pacer,
      options,
      stored,
      lineEndingsCheckedAt,
    });
    // If this scan is cut off, the next has to look at everything.
    if (!stored) this.#state = "stale";
    try {
      await (isPartial
        ? scan.only(names)
        : scan.all(this.root, this.#git?.repository ?? null, stored ? this.#admission : "unmeasured"));
      [this.#state, this.#inode] = ["scanned", inode];
      for (const path of stored?.keys() ?? []) tree.unsaved.set(path, null);
      if (stored || scan.changes.some(({ path }) => path === `${this.root}${sep}.git`)) this.#findRepository();
      for (const change of (await this.#git?.changes((path) => this.#capture(path))) ?? []) scan.changes.push(change);
      for (const change of await this.#nestedChanges()) scan.changes.push(change);
      await this.held.saveDestroyed(scan.changes);
    } finally {
      // Steps are stored before the listing, since recovery from a crash finds missing steps by comparing with the listing.
      this.#report(scan.changes);
      this.#contents.flush();
      const forgetFolders = scan.files.isOverLimit || this.#state !== "scanned";
      this.#listing.save(this.root, tree.unsaved, { isFirst: stored !== null, forgetFolders });
      if (this.#state === "scanned") this.#scannedAt = startedAt;
    }
    if (stored && scan.files.hasCheckedLineEndings) this.#listing.noteLineEndingsChecked(this.root, startedAt);
    return scan.tooLarge;
  }

  /** Gives the stored listing. */
  async #begin(pacer: Pacer): Promise<Map<string, Entry>> {
    this.tree = new Tree();
    this.#findRepository();
    const stored = this.#listing.load(this.root);
    const stats = statsOf(this.root);
    if (this.#git || !stats) return stored;
    const own = stored.get(this.root);
    stored.delete(this.root);
    if (isRecentVerdict(own, stats)) {
      this.#state = "tooLarge";
      return stored;
    }
    const size = await measure(this.root, { entries: MAX_UNCOPIED_FILES, bytes: Infinity }, this.options, pacer);
    pacer.total += 2 * (size?.entries ?? 0);
    this.#admission = size && fits(size, LIMITS.project) ? "copied" : "uncopied";
    if (size) return stored;
    this.#state = "tooLarge";
    const forgotten = [...stored.keys()].map((path): [string, null] => [path, null]);
    this.#listing.save(this.root, new Map([...forgotten, [this.root, tooLargeEntry(stats)]]), {
      isFirst: true,
      forgetFolders: false,
    });
    return stored;
  }

  #report(changes: Change[]): void {
    const observation = { changes, startedAt: this.#scannedAt, endedAt: Date.now() };
    for (const observer of changes.length > 0 ? this.observers : [])
      if (observer.isActive()) observer.observe(observation);
  }

  async #watchRepository(workTree: string): Promise<void> {
    const folder = relative(this.root, workTree);
    if (folder === "" || this.#nested.has(folder) || this.#nested.size >= MAX_NESTED_REPOSITORIES) return;
    const repository = Repository.at(workTree);
    if (!repository) return;
    const watch = new RepositoryWatch(repository);
    this.#nested.set(folder, watch);
    await this.#changesIn(folder, watch);
  }

  async #nestedChanges(): Promise<Change[]> {
    const found: Change[][] = [];
    for (const [folder, watch] of this.#nested) found.push(await this.#changesIn(folder, watch));
    return found.flat();
  }

  /** A nested repository that is damaged does not keep the project from being recorded. */
  async #changesIn(folder: string, watch: RepositoryWatch): Promise<Change[]> {
    const changes = await watch.changes((path) => this.#capture(path)).catch(() => []);
    return changes.map((change) => ({ ...change, path: nameIn(folder, change.path) }));
  }

  #findRepository(): void {
    const repository = Repository.at(this.root);
    if (repository?.gitFolder !== this.#git?.repository.gitFolder)
      this.#git = repository && new RepositoryWatch(repository);
  }

  #capture(path: string): FileState {
    const { state, bytes } = readState(path, statsAt(path), this.options);
    const id = contentOf(state);
    if (id && bytes) this.#contents.keep(id, bytes);
    return state;
  }
}

// Writes one turn's steps: those that a scan finds, and those of paths that are recorded directly, with no scan.
import { errorMessage } from "@codex/protocol";
import { statsAt } from "../disk.ts";
import {
  ABSENT,
  type Change,
  type ContentId,
  contentOf,
  type FileState,
  idOfLargeFile,
  isLargeId,
  whyLeftOut,
} from "../file-state.ts";
import { Pacer } from "../scan/pacer.ts";
import type { Observation, Project } from "../scan/project.ts";
import type { NewCheckpoint, NewStep } from "../store/journal.ts";
import type { CheckpointStore, Scope } from "../store/store.ts";
import type { Evidence } from "./attribution.ts";
import { Origins } from "./origins.ts";
import type { WriteLog } from "./paused-writes.ts";
import { keepReplaced } from "./replaced.ts";

/** Each process of a job has at most one write under way. */
const MAX_AWAITED_WRITES = 256;

interface Begun {
  id: number;
  before: FileState;
  inode: number | undefined;
  evidence: Evidence;
}

/** Steps that have begun and not ended, by path. */
export type DirectSteps = Map<string, Begun>;

export class StepLog {
  readonly origins = new Origins();
  readonly #store: CheckpointStore;
  readonly #scope: Scope;
  readonly #project: Project;
  readonly #turn: NewCheckpoint;
  readonly #unfinished = new Set<DirectSteps>();
  /** How direct recording left a path, so that the next scan does not record that again. */
  readonly #recorded = new Map<string, FileState>();
  /** The state in which direct recording left a file, by the id that a scan gives the file if it does not read it. */
  readonly #statesById = new Map<ContentId, FileState>();
  /** The steps that paused writes have begun. */
  readonly #paused: DirectSteps = new Map();
  /** The paused writes that a job was allowed, and had not yet made when their steps ended. */
  #awaited: DirectSteps = new Map();
  #unstored: NewStep[] = [];
  #id: number | undefined;
  #isOpen = false;

  constructor(store: CheckpointStore, scope: Scope, project: Project, turn: Omit<NewCheckpoint, "root" | "kind">) {
    this.#store = store;
    this.#scope = scope;
    this.#project = project;
    this.#turn = { ...turn, root: scope.root, kind: "turn" };
  }

  /** Gives the checkpoint's id. One that was closed is opened again. */
  open(): number {
    const { journal } = this.#store;
    if (this.#id === undefined) this.#id = journal.open(this.#turn);
    else if (!this.#isOpen) this.#id = journal.reopen(this.#id, this.#turn);
    this.#isOpen = true;
    return this.#id;
  }

  /** Gives the paths that the turn changed or removed, and whose earlier content was not kept. */
  async close(): Promise<string[]> {
    const { journal, contents } = this.#store;
    this.add([]);
    if (this.#id === undefined || !this.#isOpen) return [];
    journal.close(this.#id);
    this.#isOpen = false;
    return keepReplaced(journal.steps([this.#id]), contents);
  }

  noteGap(reason: unknown): void {
    this.#store.journal.markGap(this.open(), errorMessage(reason));
  }

  /** What the turn saw appear may be the work of another. */
  isOwnLargeFile(path: string, id: ContentId): boolean {
    return this.origins.made(id) && !this.#store.journal.mayBeAnothers(this.#id ?? 0, path);
  }

  /** The steps for those of a scan's changes that are not recorded yet. They are not stored until `add`. */
  stepsOf({ changes, startedAt, endedAt }: Observation, evidenceOf: (change: Change) => Evidence): NewStep[] {
    const { origins } = this;
    const isNew = ({ path, before, after }: Change): boolean => {
      const isRecorded = this.#recorded.get(path) === after || this.#hasBegun(path);
      this.#recorded.delete(path);
      return !isRecorded && !(before === ABSENT && whyLeftOut(after) === "rebuildable");
    };
    const steps = changes.filter(isNew).map((change): NewStep => {
      const isMovedIn =
        origins.isOlderThanTurn(change.bornAt) && !origins.movedInodes.has(statsAt(change.path)?.ino ?? 0);
      const before = this.#statesById.get(contentOf(change.before) ?? "") ?? change.before;
      return { ...change, before, startedAt, endedAt, isMovedIn, evidence: evidenceOf(change) };
    });
    origins.note(steps);
    return steps;
  }

  /** No later scan finds these changes again. So if the store fails, as on a full disk, they wait for its next write. */
  add(steps: NewStep[]): void {
    this.#unstored = this.#unstored.concat(steps);
    if (this.#unstored.length === 0) return;
    this.#store.contents.flush();
    this.#store.journal.add(this.open(), this.#unstored);
    this.#unstored = [];
  }

  /** Call after a scan, which has taken in all that direct recording left. */
  noteScanned(): void {
    this.#recorded.clear();
  }

  /** The steps are written first, so that a crash loses nothing. */
  async begin(direct: DirectSteps, paths: string[], evidence: Evidence, pacer: Pacer = new Pacer()): Promise<void> {
    if (paths.length === 0) return;
    const states = await this.#store.capture(paths, this.#scope, pacer);
    const begun = paths.map((path, index): [string, Omit<Begun, "id">] => [
      path,
      this.#awaited.get(path) ?? { before: states[index] ?? ABSENT, inode: statsAt(path)?.ino, evidence },
    ]);
    this.#begin(direct, begun);
  }

  async finish(direct: DirectSteps, isScanned: boolean): Promise<Change[]> {
    if (direct.size === 0) return [];
    const { origins } = this;
    const states = await this.#store.capture([...direct.keys()], this.#scope, new Pacer());
    const changes = [...direct].map(([path, { id, before, inode }], index) => ({
      id,
      path,
      before,
      after: states[index] ?? ABSENT,
      isInPlace: inode !== undefined && inode === statsAt(path)?.ino,
    }));
    await this.#project.held.saveDestroyed(changes);
    // Undo asks before it removes a file that came from a path to which it cannot put it back.
    const inodes = new Set([...direct.values()].map(({ inode }) => inode));
    const isMovedIn = (path: string): boolean => {
      const stats = isScanned ? statsAt(path) : null;
      if (!stats?.isFile() || inodes.has(stats.ino) || origins.movedInodes.has(stats.ino)) return false;
      return origins.isOlderThanTurn(stats.birthtimeMs);
    };
    this.#store.journal.finishSteps(changes.map((change) => ({ ...change, isMovedIn: isMovedIn(change.path) })));
    origins.note(changes);
    for (const { path, after } of changes) {
      const [id, stats] = [contentOf(after), statsAt(path)];
      if (id && !isLargeId(id) && stats) this.#statesById.set(idOfLargeFile(stats), after);
    }
    for (const { path, after } of isScanned ? [] : changes) this.#recorded.set(path, after);
    return changes;
  }

  /** From now on, scans record these paths again. */
  release(direct: DirectSteps): void {
    this.#unfinished.delete(direct);
  }

  forPausedWrites(evidenceOf: (path: string) => Evidence): WriteLog {
    return {
      has: (path) => this.#hasBegun(path),
      noteGap: (reason) => this.noteGap(reason),
      add: async (path) => {
        await this.begin(this.#paused, [path], evidenceOf(path));
        const id = contentOf(this.#paused.get(path)?.before ?? ABSENT);
        if (isLargeId(id) && !this.isOwnLargeFile(path, id)) this.origins.noteFound(id);
      },
    };
  }

  /** Call after a scan, which leaves out the changes that these steps hold. */
  async finishPaused(hasJobs: boolean): Promise<void> {
    const read = this.#store.reader(this.#scope);
    const made = [...this.#awaited].filter(([path, { before }]) => read(path, [contentOf(before)]).state !== before);
    this.#begin(this.#paused, made);
    const direct = new Map(this.#paused);
    this.#paused.clear();
    const changes = await this.finish(direct, true);
    for (const { path, before, after } of changes) if (before !== after) direct.delete(path);
    this.#awaited = new Map(hasJobs ? [...this.#awaited, ...direct].slice(-MAX_AWAITED_WRITES) : []);
  }

  #begin(direct: DirectSteps, begun: [string, Omit<Begun, "id">][]): void {
    if (begun.length === 0) return;
    this.add([]);
    const startedAt = Date.now();
    const ids = this.#store.journal.add(
      this.open(),
      begun.map(([path, { before, evidence }]) => ({
        path,
        before,
        after: before,
        startedAt,
        endedAt: null,
        evidence,
      })),
    );
    this.#unfinished.add(direct);
    for (const [index, [path, step]] of begun.entries()) {
      direct.set(path, { ...step, id: ids[index] ?? 0 });
      this.#awaited.delete(path);
    }
  }

  #hasBegun(path: string): boolean {
    return [...this.#unfinished].some((direct) => direct.has(path));
  }
}

// The checkpoint of a turn that is running. An edit costs its own files, and so does a command whose text gives all that it
// changes. Any other command costs a scan before and after it.
import { relative } from "node:path";
import { ancestors, isWithin, statsOf } from "@codex/host";
import { errorMessage, OneAtATime } from "@codex/protocol";
import type { Access } from "@codex/tools";
import { isReadable, statsAt } from "../disk.ts";
import {
  ABSENT,
  type Change,
  type ContentId,
  contentOf,
  type FileState,
  idOfLargeFile,
  isLargeId,
  sizeOf,
  whyLeftOut,
} from "../file-state.ts";
import { fetchFromGit } from "../git/held-contents.ts";
import { GIT } from "../git/refs.ts";
import { Pacer, type Pacing } from "../scan/pacer.ts";
import { type Observation, type Observer, type Project, TooLargeError } from "../scan/project.ts";
import type { NewCheckpoint, NewStep } from "../store/journal.ts";
import type { CheckpointStore, Scope } from "../store/store.ts";
import { spansOf } from "../undo/spans.ts";
import { type Risk, riskOf } from "./at-risk.ts";
import { type Evidence, isOpenInEditor } from "./attribution.ts";
import { Targets } from "./targets.ts";

/** Git may drop a version that was only staged. So when a turn ends, up to this much of what it replaced is copied out of Git. */
const MAX_BYTES_FROM_GIT = 8 * 1024 * 1024;
/** The file system's clock lags ours by up to a tick. */
const CLOCK_LAG_MS = 20;

export interface RecordingOptions {
  turn: Omit<NewCheckpoint, "root" | "kind">;
  /** Whether a command of the turn's is still running after its call has ended. */
  hasJobs?: () => boolean;
  onTooLarge?: (folders: string[]) => void;
}

/** A call that is running. */
interface Call {
  /** Null for a call that needs no scan. */
  targets: Targets | null;
  /** The paths that are recorded without a scan, with their steps. */
  direct: Map<string, { id: number; before: FileState; inode: number | undefined }>;
}

export class Recording implements Observer {
  readonly #store: CheckpointStore;
  readonly #scope: Scope;
  readonly #options: RecordingOptions;
  readonly #project: Project;
  readonly #startedAt = Date.now();
  readonly #queue = new OneAtATime();
  readonly #calls = new Map<Access, Call>();
  /** How direct recording left a path, so that the next scan does not record that again. */
  readonly #recorded = new Map<string, FileState>();
  /** The state in which direct recording left a file, by the id that a scan gives the file if it does not read it. */
  readonly #statesById = new Map<ContentId, FileState>();
  /** The state in which the turn first found each path. */
  readonly #found = new Map<string, FileState>();
  /** Whether the turn made each large content. Those that it made need not be kept. */
  readonly #isOwnContent = new Map<ContentId, boolean>();
  /** The targets of the commands that are still running after their calls have ended. */
  #jobTargets: Targets[] = [];
  #id: number | undefined;
  #hasScanned = false;
  #hasGap = false;
  /** A command has started something with `&`. */
  #hasBackground = false;

  constructor(store: CheckpointStore, scope: Scope, options: RecordingOptions) {
    this.#store = store;
    this.#scope = scope;
    this.#options = options;
    this.#project = store.projectOf(scope);
    this.#project.observers.add(this);
  }

  isActive(): boolean {
    return this.#jobTargets.length > 0 || [...this.#calls.values()].some(({ targets }) => targets);
  }

  /** What the command would destroy for good. `canReach` says whether it could change a path at all. */
  wouldLose(access: Access, canReach: (path: string) => boolean, pacing: Pacing): Promise<string[]> {
    return this.#queue.run(async () => {
      if (this.#exactPaths(access)) return [];
      // The command's own scan reports a failure.
      await this.#scan(pacing).catch(() => {});
      return (await this.#riskOf(Targets.of(access), pacing)).lost.filter(canReach);
    });
  }

  /** Call before anything that may change files. An edit's files may lie anywhere. */
  before(access: Access, pacing: Pacing = {}): Promise<void> {
    return this.#queue.run(async () => {
      this.#id ??= this.#store.journal.open({ ...this.#options.turn, root: this.#scope.root, kind: "turn" });
      if (access.kind === "write") return this.#beforeEdit(access, access.paths, "edit");
      const exact = this.#exactPaths(access);
      if (exact) return this.#beforeEdit(access, exact, "named");
      const call: Call = { targets: Targets.of(access), direct: new Map() };
      try {
        await this.#startWatching(pacing);
      } catch (error) {
        if (!pacing.signal?.aborted) this.#noteGap(error);
      } finally {
        if (!pacing.signal?.aborted) await this.#beforeCommand(access, call, pacing);
      }
    });
  }

  after(access: Access, pacing: Pacing = {}): Promise<void> {
    return this.#queue.run(() => this.#after(access, pacing));
  }

  /** Gives the files that the turn changed or removed, and whose earlier content was not kept. */
  end(): Promise<string[]> {
    return this.#queue.run(async () => {
      const { journal, contents } = this.#store;
      try {
        for (const access of this.#calls.keys()) await this.#after(access, {});
        if (this.isActive() && this.#hasScanned) await this.#scan({});
      } finally {
        this.#project.observers.delete(this);
        this.#store.release(this.#project);
        if (this.#id !== undefined) journal.close(this.#id);
      }
      const spans = [...spansOf(this.#id === undefined ? [] : journal.steps([this.#id]))].filter(
        ([path]) => !path.startsWith(GIT.any),
      );
      await fetchFromGit(
        spans.map(([path, { before }]) => ({ path, state: before })),
        contents,
        MAX_BYTES_FROM_GIT,
      ).catch(() => {});
      const present = new Set(spans.map(([, { after }]) => contentOf(after)));
      const isLost = ({ before, after }: Omit<Change, "path">): boolean => {
        const [id, reason] = [contentOf(before), whyLeftOut(before)];
        if (isLargeId(id)) return !present.has(id) && !contents.has(id);
        return (
          reason !== null &&
          reason !== "rebuildable" &&
          (after === ABSENT || (whyLeftOut(after) !== null && before.includes(" file")))
        );
      };
      return spans.filter(([, span]) => isLost(span)).map(([path]) => relative(this.#scope.root, path));
    });
  }

  observe({ changes, startedAt, endedAt }: Observation): void {
    const calls = [...this.#calls.values()];
    const running = calls.flatMap(({ targets }) => targets ?? []);
    const mayChangeOthers = this.#hasBackground || running.some(({ text }) => !text.isComplete);
    const evidenceOf = ({ path, after, isInPlace }: Change): Evidence => {
      if ([...running, ...this.#jobTargets].some((targets) => targets.names(path, after === ABSENT))) return "named";
      // People commit while a long command runs, and a script seldom does.
      if (running.length === 0 || path.startsWith(GIT.any)) return "uncertain";
      if (isOpenInEditor(path, this.#project.tree)) return "uncertain";
      // The command may have named another hard link of the file.
      return mayChangeOthers || (isInPlace && (statsAt(path)?.nlink ?? 1) > 1) ? "seen" : "uncertain";
    };
    const isNew = ({ path, before, after }: Change): boolean => {
      const isRecorded = this.#recorded.get(path) === after || calls.some(({ direct }) => direct.has(path));
      this.#recorded.delete(path);
      return !isRecorded && !(before === ABSENT && whyLeftOut(after) === "rebuildable");
    };
    const steps = changes.filter(isNew).map((change): NewStep => {
      const isMovedIn = this.#isOlderThanTurn(change.bornAt);
      const before = this.#statesById.get(contentOf(change.before) ?? "") ?? change.before;
      return { ...change, before, startedAt, endedAt, isMovedIn, evidence: evidenceOf(change) };
    });
    this.#note(steps);
    if (this.#id !== undefined) this.#store.journal.add(this.#id, steps);
  }

  /** The paths of a command that changes only new paths and small files, each with one name. Else null. */
  #exactPaths(access: Access): string[] | null {
    const { maxFileBytes, ownFolder, isHidden } = this.#project.options;
    const isOrdinary = (path: string): boolean => {
      const stats = statsAt(path);
      const isSmallFile = !!stats?.isFile() && stats.nlink === 1 && stats.size <= maxFileBytes;
      return (
        (stats === undefined || (isSmallFile && isReadable(path))) && !isHidden(path) && !isWithin(ownFolder, path)
      );
    };
    return this.isActive() ? null : Targets.of(access).exactPaths(this.#scope.root, isOrdinary);
  }

  async #startWatching(pacing: Pacing): Promise<void> {
    await this.#scan(pacing);
    if (!this.#hasScanned && this.#id !== undefined) this.#store.journal.watch(this.#id);
    this.#hasScanned = true;
  }

  async #beforeEdit(access: Access, files: string[], evidence: Evidence): Promise<void> {
    // Record a background job's earlier changes to these files first.
    if (this.isActive() && this.#hasScanned) await this.#scan({});
    const call: Call = { targets: null, direct: new Map() };
    this.#calls.set(access, call);
    const paths = new Set(files.flatMap((file) => [file, ...ancestors(file).filter((folder) => !statsOf(folder))]));
    await this.#recordDirectly(call, [...paths], evidence, new Pacer());
    for (const [path, { before }] of call.direct) {
      const id = contentOf(before);
      await this.#store.beforeOwnWrite(path);
      if (isLargeId(id)) await this.#project.held.hold(path, id, "overwritten");
    }
  }

  async #beforeCommand(access: Access, call: Call, pacing: Pacing): Promise<void> {
    const targets = Targets.of(access);
    const { root, held, tree, options } = this.#project;
    if (targets.text.changesRepository) await this.#project.watchNestedRepositories();
    this.#calls.set(access, call);
    this.#recorded.clear();
    this.#hasBackground ||= targets.text.hasBackground;
    await this.#recordDirectly(call, (await this.#riskOf(targets, pacing)).copyable, "named", new Pacer(pacing));
    // What this turn saw appear may be the work of another.
    const isOwn = (path: string, id: ContentId): boolean =>
      this.#isOwnContent.get(id) === true && !this.#store.journal.mayBeAnothers(this.#id ?? 0, path);
    const direct = [...call.direct].map(([path, { before }]) => [path, contentOf(before)] as const);
    const pacer = new Pacer(pacing);
    const files = [...tree.large, ...direct].flatMap(([path, id]) => (isLargeId(id) ? { path, id } : []));
    const isSmall = ({ id }: { id: ContentId }): boolean => sizeOf(id) <= options.maxFileBytes;
    pacer.total = files.length;
    // There may be more small files than can be held open, so they come last.
    for (const file of files.toSorted((a, b) => Number(isSmall(a)) - Number(isSmall(b)))) {
      const { path, id } = file;
      if (pacer.step()) await pacer.rest();
      if (isOwn(path, id)) continue;
      // A hard link that the turn makes to it is not new content.
      this.#isOwnContent.set(id, false);
      await held.hold(path, id, targets.effectOn(path, root), isSmall(file));
    }
    pacer.finish();
  }

  /** The steps are written first, so that a crash loses nothing. */
  async #recordDirectly(call: Call, paths: string[], evidence: Evidence, pacer: Pacer): Promise<void> {
    if (paths.length === 0) return;
    const states = await this.#store.capture(paths, this.#scope, pacer);
    const startedAt = Date.now();
    const steps = paths.map((path, index): NewStep => {
      const before = states[index] ?? ABSENT;
      return { path, before, after: before, startedAt, endedAt: null, evidence };
    });
    const ids = this.#id === undefined ? [] : this.#store.journal.add(this.#id, steps);
    for (const [index, { path, before }] of steps.entries())
      call.direct.set(path, { id: ids[index] ?? 0, before, inode: statsAt(path)?.ino });
  }

  async #after(access: Access, pacing: Pacing): Promise<void> {
    const call = this.#calls.get(access);
    if (!call) return;
    const targets = access.kind === "write" ? null : Targets.of(access);
    const hasJobs = targets !== null && this.#options.hasJobs?.();
    try {
      // What a job does from here on can be found only by comparing.
      const watching = hasJobs && !call.targets ? this.#startWatching({}) : Promise.resolve();
      await watching.catch((error: unknown) => this.#noteGap(error)).finally(() => this.#finishDirectly(call));
      // It has to finish though the turn is interrupted, or the command's changes would count as the user's.
      if (call.targets && this.#hasScanned)
        await this.#scan({ onProgress: pacing.onProgress }).catch((error: unknown) => this.#noteGap(error));
    } finally {
      this.#calls.delete(access);
      if (targets && (hasJobs || call.targets)) this.#jobTargets = hasJobs ? [...this.#jobTargets, targets] : [];
      this.#project.releaseLargeFiles();
    }
  }

  async #finishDirectly({ direct, targets }: Call): Promise<void> {
    if (direct.size === 0) return;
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
      const stats = targets && statsAt(path);
      return !!stats?.isFile() && !inodes.has(stats.ino) && this.#isOlderThanTurn(stats.birthtimeMs);
    };
    this.#store.journal.finishSteps(changes.map((change) => ({ ...change, isMovedIn: isMovedIn(change.path) })));
    this.#note(changes);
    for (const { path, after } of changes) {
      const [id, stats] = [contentOf(after), statsAt(path)];
      if (id && !isLargeId(id) && stats) this.#statesById.set(idOfLargeFile(stats), after);
    }
    for (const { path, after } of targets ? [] : changes) this.#recorded.set(path, after);
  }

  /** Some file systems give no time of birth. */
  #isOlderThanTurn(bornAt = 0): boolean {
    return bornAt > 0 && bornAt < this.#startedAt - CLOCK_LAG_MS;
  }

  #note(changes: Change[]): void {
    for (const { path, before } of changes) {
      if (!this.#found.has(path)) this.#found.set(path, before);
      const id = contentOf(before);
      if (isLargeId(id) && !this.#isOwnContent.has(id)) this.#isOwnContent.set(id, false);
    }
    for (const { after, bornAt } of changes) {
      const id = contentOf(after);
      if (isLargeId(id) && !this.#isOwnContent.has(id)) this.#isOwnContent.set(id, !this.#isOlderThanTurn(bornAt));
    }
  }

  async #riskOf(targets: Targets, pacing: Pacing): Promise<Risk> {
    const isExempt = (path: string): boolean => this.#found.get(path) === ABSENT || !isWithin(this.#scope.root, path);
    return riskOf(targets, {
      project: this.#project,
      large: this.#store.contents.large,
      pacer: new Pacer(pacing),
      isExempt,
    });
  }

  async #scan(pacing: Pacing): Promise<void> {
    const tooLarge = (await this.#project.scan(pacing)).filter((folder) => this.#found.get(folder) !== ABSENT);
    if (tooLarge.length > 0) this.#options.onTooLarge?.(tooLarge);
  }

  /** Throws the first time, so that the user is told once. */
  #noteGap(error: unknown): void {
    if (this.#hasGap) return;
    this.#hasGap = true;
    if (this.#id !== undefined)
      this.#store.journal.markGap(
        this.#id,
        error instanceof TooLargeError ? "the folder is too large" : errorMessage(error),
      );
    throw error;
  }
}

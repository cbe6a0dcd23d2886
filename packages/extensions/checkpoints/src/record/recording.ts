// The checkpoint of a turn that is running. An edit costs its own files, and so does a command whose text gives all that it
// changes. Any other command costs a scan before and after it.
import { dirname, relative } from "node:path";
import { ancestors, isWithin, statsOf } from "@codex/host";
import { clockMs, errorMessage, OneAtATime, UserError } from "@codex/protocol";
import type { PendingWrite } from "@codex/sandboxing";
import type { Access } from "@codex/tools";
import { couldBeWritten, isReadable, statsAt } from "../disk.ts";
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
import { GIT } from "../git/refs.ts";
import { Pacer, type Pacing } from "../scan/pacer.ts";
import type { Observation, Observer, Project } from "../scan/project.ts";
import type { NewCheckpoint, NewStep } from "../store/journal.ts";
import type { CheckpointStore, Scope } from "../store/store.ts";
import { type Risk, riskOf } from "./at-risk.ts";
import { type Evidence, isOpenInEditor } from "./attribution.ts";
import { Origins } from "./origins.ts";
import { type Consent, PausedWrites } from "./paused-writes.ts";
import { keepReplaced } from "./replaced.ts";
import { Targets } from "./targets.ts";

/** If no question came between, the scan that looked for gaps also serves as the one before the command. */
const FRESH_SCAN_MS = 50;

export class TooLargeError extends UserError {}

export interface CallOptions extends Pacing {
  /** Whether the call's processes can be made to wait before each write. */
  canPause?: boolean;
}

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
  readonly #origins = new Origins();
  readonly #queue = new OneAtATime();
  readonly #calls = new Map<Access, Call>();
  /** How direct recording left a path, so that the next scan does not record that again. */
  readonly #recorded = new Map<string, FileState>();
  /** The state in which direct recording left a file, by the id that a scan gives the file if it does not read it. */
  readonly #statesById = new Map<ContentId, FileState>();
  readonly #paused: PausedWrites;
  /** The steps that paused writes have begun. */
  #pausedSteps: Call["direct"] = new Map();
  #needsPauses = false;
  #canPause = false;
  #freshUntil = 0;
  /** The targets of the commands that are still running after their calls have ended. */
  #jobTargets: Targets[] = [];
  #id: number | undefined;
  #hasScanned = false;
  /** A command has started something with `&`. */
  #hasBackground = false;

  constructor(store: CheckpointStore, scope: Scope, options: RecordingOptions) {
    this.#store = store;
    this.#scope = scope;
    this.#options = options;
    this.#project = store.projectOf(scope);
    this.#project.observers.add(this);
    this.#paused = new PausedWrites(this.#project, store.contents.large, this.#origins);
  }

  /** Whether a program could destroy something that neither a scan nor a lease would keep. It then holds for the whole turn. */
  get needsPauses(): boolean {
    return this.#needsPauses;
  }

  isActive(): boolean {
    return this.#jobTargets.length > 0 || [...this.#calls.values()].some(({ targets }) => targets);
  }

  /** What the command would destroy for good. `canReach` says whether it could change a path at all. */
  wouldLose(access: Access, canReach: (path: string) => boolean, pacing: CallOptions): Promise<string[]> {
    return this.#queue.run(async () => {
      if (this.#exactPaths(access)) return [];
      this.#canPause = pacing.canPause ?? false;
      // The command's own scan reports a failure.
      await this.#scan(pacing).catch(() => {});
      return (await this.#riskOf(Targets.of(access), pacing)).lost.filter(canReach);
    });
  }

  wouldLoseByEdit(paths: string[]): string[] {
    const { large } = this.#store.contents;
    return paths.filter((path) => {
      const size = statsAt(path)?.size ?? 0;
      return size > this.#project.options.maxFileBytes && !this.#origins.madePath(path) && !large.canCopy(size);
    });
  }

  /** The folders and files in which a program could destroy something for good, unless its writes are paused. */
  gaps(pacing: Pacing): Promise<string[]> {
    return this.#queue.run(async () => {
      await this.#scan(pacing);
      const gaps = await this.#hold(null, pacing);
      // A question may follow, and a lease would get in the user's way meanwhile.
      this.#project.releaseLargeFiles();
      this.#freshUntil = clockMs() + FRESH_SCAN_MS;
      return gaps;
    });
  }

  /** Call while a command that `origin` started waits to write. False if the write has to be refused. */
  beforeWrite(write: PendingWrite, consent: Consent, origin: Recording): Promise<boolean> {
    return this.#queue.run(async () => {
      const id = this.#id;
      if (id === undefined || !this.isActive() || !this.#project.observers.has(this)) return true;
      return this.#paused
        .keep(write, consent, {
          has: (path) => this.#isRecordedDirectly(path),
          add: (paths) => this.#recordPaused(paths, origin === this ? "named" : "uncertain"),
          noteGap: (reason) => this.#store.journal.markGap(id, reason),
        })
        .catch(() => consent.mayLose || write.effect === "touch");
    });
  }

  /** Call before anything that may change files. An edit's files may lie anywhere. */
  before(access: Access, pacing: CallOptions = {}): Promise<void> {
    return this.#queue.run(async () => {
      this.#id ??= this.#store.journal.open({ ...this.#options.turn, root: this.#scope.root, kind: "turn" });
      if (access.kind === "write") return this.#beforeEdit(access, access.paths, "edit");
      this.#canPause = pacing.canPause ?? false;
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
        if (this.isActive() && this.#hasScanned) await this.#scan({}).finally(() => this.#finishPaused());
      } finally {
        this.#project.observers.delete(this);
        this.#store.release(this.#project);
        if (this.#id !== undefined) journal.close(this.#id);
      }
      const lost = await keepReplaced(this.#id === undefined ? [] : journal.steps([this.#id]), contents);
      return lost.map((path) => relative(this.#scope.root, path));
    });
  }

  observe({ changes, startedAt, endedAt }: Observation): void {
    const running = [...this.#calls.values()].flatMap(({ targets }) => targets ?? []);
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
      const isRecorded = this.#recorded.get(path) === after || this.#isRecordedDirectly(path);
      this.#recorded.delete(path);
      return !isRecorded && !(before === ABSENT && whyLeftOut(after) === "rebuildable");
    };
    const steps = changes.filter(isNew).map((change): NewStep => {
      const isMovedIn =
        this.#origins.isOlderThanTurn(change.bornAt) && !this.#origins.movedInodes.has(statsAt(change.path)?.ino ?? 0);
      const before = this.#statesById.get(contentOf(change.before) ?? "") ?? change.before;
      return { ...change, before, startedAt, endedAt, isMovedIn, evidence: evidenceOf(change) };
    });
    this.#origins.note(steps);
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

  #isRecordedDirectly(path: string): boolean {
    return this.#pausedSteps.has(path) || [...this.#calls.values()].some(({ direct }) => direct.has(path));
  }

  /** What the turn saw appear may be the work of another. */
  #isOwnLargeFile(path: string, id: ContentId): boolean {
    return this.#origins.made(id) && !this.#store.journal.mayBeAnothers(this.#id ?? 0, path);
  }

  async #startWatching(pacing: Pacing): Promise<void> {
    if (clockMs() >= this.#freshUntil) await this.#scan(pacing);
    this.#freshUntil = 0;
    if (!this.#hasScanned && this.#id !== undefined) this.#store.journal.watch(this.#id);
    this.#hasScanned = true;
    if (this.#project.isTooLarge && !this.#canPause) throw new TooLargeError("the folder is too large");
  }

  async #beforeEdit(access: Access, files: string[], evidence: Evidence): Promise<void> {
    // Record a background job's earlier changes to these files first.
    if (this.isActive() && this.#hasScanned) await this.#scan({});
    await this.#finishPaused();
    const call: Call = { targets: null, direct: new Map() };
    this.#calls.set(access, call);
    const paths = new Set(files.flatMap((file) => [file, ...ancestors(file).filter((folder) => !statsOf(folder))]));
    await this.#recordDirectly(call.direct, [...paths], evidence, new Pacer());
    for (const [path, { before }] of call.direct) {
      const id = contentOf(before);
      await this.#store.beforeOwnWrite(path);
      if (isLargeId(id)) await this.#project.held.hold(path, id, "overwritten");
    }
  }

  async #beforeCommand(access: Access, call: Call, pacing: Pacing): Promise<void> {
    const targets = Targets.of(access);
    await this.#finishPaused();
    if (targets.text.changesRepository) await this.#project.watchNestedRepositories();
    this.#calls.set(access, call);
    this.#recorded.clear();
    this.#hasBackground ||= targets.text.hasBackground;
    await this.#recordDirectly(call.direct, (await this.#riskOf(targets, pacing)).copyable, "named", new Pacer(pacing));
    if ((await this.#hold(call, pacing)).length > 0) this.#needsPauses = true;
  }

  /** Holds the files that are not copied. Gives the folders and files that are at risk all the same. */
  async #hold(call: Call | null, pacing: Pacing): Promise<string[]> {
    const { root, held, tree, options, uncovered } = this.#project;
    const direct = [...(call?.direct ?? [])].map(([path, { before }]) => [path, contentOf(before)] as const);
    const pacer = new Pacer(pacing);
    const files = [...tree.large, ...direct].flatMap(([path, id]) =>
      isLargeId(id) && !this.#isOwnLargeFile(path, id) ? { path, id } : [],
    );
    const isSmall = ({ id }: { id: ContentId }): boolean => sizeOf(id) <= options.maxFileBytes;
    pacer.total = files.length;
    // There may be more small files than can be held open, so they come last.
    for (const file of files.toSorted((a, b) => Number(isSmall(a)) - Number(isSmall(b)))) {
      const { path, id } = file;
      if (pacer.step()) await pacer.rest();
      this.#origins.noteFound(id);
      await held.hold(path, id, call?.targets?.effectOn(path, root) ?? null, isSmall(file));
    }
    pacer.finish();
    const isGap = ([path, state]: [string, FileState]): boolean =>
      (whyLeftOut(state) === "large" || (state.startsWith("unreadable file") && couldBeWritten(dirname(path)))) &&
      !this.#origins.madePath(path);
    return [...[...uncovered].filter(isGap).map(([path]) => path), ...held.exposed(files)];
  }

  async #recordPaused(paths: string[], evidence: Evidence): Promise<void> {
    await this.#recordDirectly(this.#pausedSteps, paths, evidence, new Pacer());
    for (const path of paths) {
      const id = contentOf(this.#pausedSteps.get(path)?.before ?? ABSENT);
      if (isLargeId(id) && !this.#isOwnLargeFile(path, id)) this.#origins.noteFound(id);
    }
  }

  /** Call after a scan, which leaves out the changes that these steps hold. */
  async #finishPaused(): Promise<void> {
    const direct = this.#pausedSteps;
    this.#pausedSteps = new Map();
    await this.#finishDirectly(direct, true);
  }

  /** The steps are written first, so that a crash loses nothing. */
  async #recordDirectly(direct: Call["direct"], paths: string[], evidence: Evidence, pacer: Pacer): Promise<void> {
    if (paths.length === 0) return;
    const states = await this.#store.capture(paths, this.#scope, pacer);
    const startedAt = Date.now();
    const steps = paths.map((path, index): NewStep => {
      const before = states[index] ?? ABSENT;
      return { path, before, after: before, startedAt, endedAt: null, evidence };
    });
    const ids = this.#id === undefined ? [] : this.#store.journal.add(this.#id, steps);
    for (const [index, { path, before }] of steps.entries())
      direct.set(path, { id: ids[index] ?? 0, before, inode: statsAt(path)?.ino });
  }

  async #after(access: Access, pacing: Pacing): Promise<void> {
    const call = this.#calls.get(access);
    if (!call) return;
    const targets = access.kind === "write" ? null : Targets.of(access);
    const hasJobs = targets !== null && this.#options.hasJobs?.();
    try {
      // What a job does from here on can be found only by comparing.
      const watching = hasJobs && !call.targets ? this.#startWatching({}) : Promise.resolve();
      await watching
        .catch((error: unknown) => this.#noteGap(error))
        .finally(() => this.#finishDirectly(call.direct, call.targets !== null));
      // It has to finish though the turn is interrupted, or the command's changes would count as the user's.
      if (call.targets && this.#hasScanned)
        await this.#scan({ onProgress: pacing.onProgress })
          .catch((error: unknown) => this.#noteGap(error))
          .finally(() => this.#finishPaused());
    } finally {
      this.#calls.delete(access);
      if (targets && (hasJobs || call.targets)) this.#jobTargets = hasJobs ? [...this.#jobTargets, targets] : [];
      this.#project.releaseLargeFiles();
    }
  }

  async #finishDirectly(direct: Call["direct"], isScanned: boolean): Promise<void> {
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
      const stats = isScanned ? statsAt(path) : null;
      if (!stats?.isFile() || inodes.has(stats.ino) || this.#origins.movedInodes.has(stats.ino)) return false;
      return this.#origins.isOlderThanTurn(stats.birthtimeMs);
    };
    this.#store.journal.finishSteps(changes.map((change) => ({ ...change, isMovedIn: isMovedIn(change.path) })));
    this.#origins.note(changes);
    for (const { path, after } of changes) {
      const [id, stats] = [contentOf(after), statsAt(path)];
      if (id && !isLargeId(id) && stats) this.#statesById.set(idOfLargeFile(stats), after);
    }
    for (const { path, after } of isScanned ? [] : changes) this.#recorded.set(path, after);
  }

  async #riskOf(targets: Targets, pacing: Pacing): Promise<Risk> {
    const isExempt = (path: string): boolean => this.#origins.madePath(path) || !isWithin(this.#scope.root, path);
    return riskOf(targets, {
      project: this.#project,
      large: this.#store.contents.large,
      pacer: new Pacer(pacing),
      isExempt,
    });
  }

  async #scan(pacing: Pacing): Promise<void> {
    const tooLarge = (await this.#project.scan(pacing)).filter((folder) => !this.#origins.madePath(folder));
    if (tooLarge.length > 0 && !this.#canPause) this.#options.onTooLarge?.(tooLarge);
  }

  /** Throws the error again, so that the user is told. */
  #noteGap(error: unknown): never {
    if (this.#id !== undefined) this.#store.journal.markGap(this.#id, errorMessage(error));
    throw error;
  }
}

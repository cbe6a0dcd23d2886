// The checkpoint of a turn that is running. An edit costs its own files, and so does a command whose text gives all that it
// changes. Any other command costs a scan before and after it.
import { relative } from "node:path";
import { ancestors, isWithin, statsOf } from "@codex/host";
import { clockMs, OneAtATime, UserError } from "@codex/protocol";
import type { PendingWrite } from "@codex/sandboxing";
import type { Access } from "@codex/tools";
import { isReadable, statsAt } from "../disk.ts";
import { ABSENT, type Change, contentOf, isLargeId } from "../file-state.ts";
import { GIT } from "../git/refs.ts";
import { Pacer, type Pacing } from "../scan/pacer.ts";
import type { Observation, Observer, Project } from "../scan/project.ts";
import type { NewCheckpoint } from "../store/journal.ts";
import type { CheckpointStore, Scope } from "../store/store.ts";
import { type Risk, riskOf } from "./at-risk.ts";
import { type Evidence, isOpenInEditor } from "./attribution.ts";
import { type Call, holdUncopied } from "./hold-uncopied.ts";
import type { Job } from "./jobs.ts";
import { LateRecording, type LateSources } from "./late-recording.ts";
import { type Consent, PausedWrites } from "./paused-writes.ts";
import { StepLog } from "./step-log.ts";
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
  /** The thread's commands that are running. */
  jobs?: () => Job[];
  onTooLarge?: (folders: string[]) => void;
}

export class Recording implements Observer {
  readonly #store: CheckpointStore;
  readonly #scope: Scope;
  readonly #options: RecordingOptions;
  readonly #project: Project;
  readonly #log: StepLog;
  readonly #queue = new OneAtATime();
  readonly #calls = new Map<Access, Call>();
  readonly #paused: PausedWrites;
  #late: LateRecording | null = null;
  #gaps: string[] = [];
  #needsPauses = false;
  #canPause = false;
  #freshUntil = 0;
  /** The targets of the commands that are still running after their calls have ended. */
  #jobTargets: Targets[] = [];
  #hasScanned = false;
  /** A command has started something with `&`. */
  #hasBackground = false;

  constructor(store: CheckpointStore, scope: Scope, options: RecordingOptions) {
    this.#store = store;
    this.#scope = scope;
    this.#options = options;
    this.#project = store.projectOf(scope);
    this.#project.observers.add(this);
    this.#log = new StepLog(store, scope, this.#project, options.turn);
    this.#paused = new PausedWrites(this.#project, store.contents.large, this.#log.origins);
  }

  /** Whether a program could destroy something that neither a scan nor a lease would keep. It then holds for the whole turn. */
  get needsPauses(): boolean {
    return this.#needsPauses;
  }

  /** What a program could destroy for good if its writes are not paused, as of the last command. */
  get exposed(): string[] {
    return this.#gaps;
  }

  jobs(): Job[] {
    return this.#options.jobs?.() ?? [];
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
      return size > this.#project.options.maxFileBytes && !this.#log.origins.madePath(path) && !large.canCopy(size);
    });
  }

  /** The folders and files in which a program could destroy something for good, unless its writes are paused. */
  gaps(pacing: Pacing): Promise<string[]> {
    return this.#queue.run(async () => {
      await this.#scan(pacing);
      const gaps = await holdUncopied(this.#project, this.#log, null, pacing);
      // A question may follow, and a lease would get in the user's way meanwhile.
      this.#project.releaseLargeFiles();
      this.#freshUntil = clockMs() + FRESH_SCAN_MS;
      return gaps;
    });
  }

  /**
   * Call while a command that this turn started waits to write. `running` is the thread's present recording, which takes
   * over once this one has stopped. False if the write has to be refused.
   */
  async beforeWrite(write: PendingWrite, consent: Consent, running: Recording | null): Promise<boolean> {
    const answer = await this.#keep(write, consent, "named");
    if (answer === null && this.#late?.isActive()) return this.#late.beforeWrite(write, consent);
    return answer ?? (running && (await running.#keep(write, consent, "uncertain"))) ?? true;
  }

  /** Call before anything that may change files. An edit's files may lie anywhere. */
  before(access: Access, pacing: CallOptions = {}): Promise<void> {
    return this.#queue.run(async () => {
      this.#log.open();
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

  /**
   * Gives the files that the turn changed or removed, and whose earlier content was not kept. The jobs in `late` go on
   * being recorded.
   */
  end(late?: Pick<LateSources, "jobs" | "warn" | "onLost">): Promise<string[]> {
    return this.#queue.run(async () => {
      const [store, project, log, paused] = [this.#store, this.#project, this.#log, this.#paused];
      let lost: string[];
      try {
        for (const access of this.#calls.keys()) await this.#after(access, {});
        if (this.isActive() && this.#hasScanned) await this.#scan({}).finally(() => this.#finishPaused());
        if (late?.jobs.length && this.#hasScanned)
          this.#late = new LateRecording({ ...late, store, project, log, paused });
      } finally {
        project.observers.delete(this);
        store.release(project);
        lost = await log.close();
      }
      return lost.map((path) => relative(this.#scope.root, path));
    });
  }

  observe(observation: Observation): void {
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
    this.#log.add(this.#log.stepsOf(observation, evidenceOf));
  }

  /** Null if the turn is not recording commands now. */
  #keep(write: PendingWrite, consent: Consent, evidence: Evidence): Promise<boolean | null> {
    return this.#queue.run(async () => {
      if (!this.isActive() || !this.#project.observers.has(this)) return null;
      return this.#paused.keep(
        write,
        consent,
        this.#log.forPausedWrites(() => evidence),
      );
    });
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
    if (clockMs() >= this.#freshUntil) await this.#scan(pacing);
    this.#freshUntil = 0;
    if (!this.#hasScanned) this.#store.journal.watch(this.#log.open());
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
    await this.#log.begin(call.direct, [...paths], evidence);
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
    this.#log.noteScanned();
    this.#hasBackground ||= targets.text.hasBackground;
    await this.#log.begin(call.direct, (await this.#riskOf(targets, pacing)).copyable, "named", new Pacer(pacing));
    this.#gaps = await holdUncopied(this.#project, this.#log, call, pacing);
    this.#needsPauses ||= this.#gaps.length > 0 || this.#project.held.hasSlowCopies;
  }

  #finishPaused(): Promise<void> {
    // A job that has only just ended may have made a write since its step ended.
    return this.#log.finishPaused(this.#jobTargets.length > 0 || this.jobs().length > 0);
  }

  async #after(access: Access, pacing: Pacing): Promise<void> {
    const call = this.#calls.get(access);
    if (!call) return;
    const targets = access.kind === "write" ? null : Targets.of(access);
    const hasJobs = targets !== null && this.jobs().length > 0;
    try {
      // What a job does from here on can be found only by comparing.
      const watching = hasJobs && !call.targets ? this.#startWatching({}) : Promise.resolve();
      await watching
        .catch((error: unknown) => this.#noteGap(error))
        .finally(() => this.#log.finish(call.direct, call.targets !== null));
      // It has to finish though the turn is interrupted, or the command's changes would count as the user's.
      if (call.targets && this.#hasScanned)
        await this.#scan({ onProgress: pacing.onProgress })
          .catch((error: unknown) => this.#noteGap(error))
          .finally(() => this.#finishPaused());
    } finally {
      this.#calls.delete(access);
      this.#log.release(call.direct);
      if (targets && (hasJobs || call.targets)) this.#jobTargets = hasJobs ? [...this.#jobTargets, targets] : [];
      this.#project.releaseLargeFiles();
    }
  }

  async #riskOf(targets: Targets, pacing: Pacing): Promise<Risk> {
    const isExempt = (path: string): boolean => this.#log.origins.madePath(path) || !isWithin(this.#scope.root, path);
    return riskOf(targets, {
      project: this.#project,
      large: this.#store.contents.large,
      pacer: new Pacer(pacing),
      isExempt,
    });
  }

  async #scan(pacing: Pacing): Promise<void> {
    const tooLarge = (await this.#project.scan(pacing)).filter((folder) => !this.#log.origins.madePath(folder));
    if (tooLarge.length > 0 && !this.#canPause) this.#options.onTooLarge?.(tooLarge);
  }

  /** Throws the error again, so that the user is told. */
  #noteGap(error: unknown): never {
    this.#log.noteGap(error);
    throw error;
  }
}

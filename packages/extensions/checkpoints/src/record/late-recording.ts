// Records the jobs that outlast their turn, such as a slow removal or a migration, until each has ended or become a server.
//
// The user works meanwhile, and a job may be a watcher that never ends. So while a job runs, only the removals that its text
// names join the turn. The other changes join it when the job is over, and undo asks about those that the text does not name.
import { errorMessage, OneAtATime } from "@codex/protocol";
import type { PendingWrite } from "@codex/sandboxing";
import { ABSENT, type Change } from "../file-state.ts";
import { GIT } from "../git/refs.ts";
import type { Observation, Observer, Project } from "../scan/project.ts";
import type { NewStep } from "../store/journal.ts";
import type { CheckpointStore } from "../store/store.ts";
import { isAlive, type Job, nameJobs, type StartedJob, stillWorking } from "./jobs.ts";
import type { Consent, PausedWrites } from "./paused-writes.ts";
import type { StepLog } from "./step-log.ts";
import { Targets } from "./targets.ts";

const POLL_MS = 2000;
/** Large files stay leased and nothing is pruned meanwhile. */
const FOLLOW_MS = 3_600_000;

export interface LateSources {
  store: CheckpointStore;
  project: Project;
  log: StepLog;
  paused: PausedWrites;
  jobs: StartedJob[];
  warn(message: string): void;
  /** Called with the paths whose earlier content was not kept. */
  onLost(paths: string[]): void;
}

export class LateRecording implements Observer {
  readonly #sources: LateSources;
  readonly #targets: Targets[];
  readonly #queue = new OneAtATime();
  readonly #deadline = Date.now() + FOLLOW_MS;
  readonly #timer: NodeJS.Timeout;
  #pending: NewStep[] = [];

  constructor(sources: LateSources) {
    this.#sources = sources;
    this.#targets = sources.jobs.map(({ access }) => Targets.of(access));
    sources.project.observers.add(this);
    const poll = (): void => void this.#update(false);
    this.#timer = setInterval(poll, POLL_MS).unref();
    for (const { job } of sources.jobs) void job.finalItem.then(poll);
  }

  isActive(): boolean {
    return this.#sources.project.observers.has(this);
  }

  jobs(): Job[] {
    return this.#sources.jobs.map(({ job }) => job).filter(isAlive);
  }

  observe(observation: Observation): void {
    const { project, log } = this.#sources;
    const isNamed = ({ path, after }: Change): boolean =>
      this.#targets.some((each) => each.names(path, after === ABSENT));
    // A turn whose commands are at work records the change itself.
    const isTaken = [...project.observers].some((each) => !each.catchUp && each.isActive());
    const changes = observation.changes.filter((each) => isNamed(each) || !(isTaken || each.path.startsWith(GIT.any)));
    const steps = log.stepsOf({ ...observation, changes }, (change) => (isNamed(change) ? "named" : "uncertain"));
    this.#pending = this.#pending.concat(steps);
  }

  /** Call while one of the jobs waits to write. False if the write has to be refused. */
  beforeWrite(write: PendingWrite, consent: Consent): Promise<boolean> {
    const { log, paused } = this.#sources;
    const writes = log.forPausedWrites((path) => (this.#destroys(path) ? "named" : "uncertain"));
    return this.#queue.run(async () => !this.isActive() || paused.keep(write, consent, writes));
  }

  catchUp(): Promise<string[]> {
    return this.#update(true);
  }

  #destroys(path: string): boolean {
    return this.#targets.some((each) => each.destroys(path));
  }

  /** Never rejects. */
  #update(mustScan: boolean): Promise<string[]> {
    const { project, log, jobs } = this.#sources;
    return this.#queue.run(async () => {
      if (!this.isActive()) return [];
      const working = await stillWorking(jobs);
      const isLast = working.length === 0 || Date.now() >= this.#deadline;
      try {
        if (isLast || mustScan) {
          await project.scan();
          this.#store(working.length === 0);
        }
        await log.finishPaused(true);
        this.#sources.onLost(await log.close());
      } catch (error) {
        this.#sources.warn(
          `Not all that ${nameJobs(jobs)} changed after its turn can be undone. ${errorMessage(error)}`,
        );
      }
      if (!isLast) return [nameJobs(working)];
      if (working.length > 0)
        this.#sources.warn(`${nameJobs(working)} still runs an hour after its turn, so undo no longer follows it.`);
      clearInterval(this.#timer);
      project.observers.delete(this);
      this.#sources.store.release(project);
      return [];
    });
  }

  #store(isOver: boolean): void {
    const removed = this.#pending.filter(({ path, after }) => after === ABSENT && this.#destroys(path));
    const paths = new Set(removed.map(({ path }) => path));
    const isDue = ({ path }: NewStep): boolean => isOver || paths.has(path);
    const due = this.#pending.filter(isDue);
    this.#pending = this.#pending.filter((step) => !isDue(step));
    this.#sources.log.add(due);
  }
}

// Records each turn of one thread, and tells the user what cannot be recorded.
import { relative, resolve } from "node:path";
import { findProject } from "@codex/config";
import type { AfterChange, CallVerdict, ChangePort, HiddenPaths, ThreadPort, TurnPort } from "@codex/extension";
import { firstFew, storageFailure, UserError } from "@codex/protocol";
import { canPauseWrites, type WriteCheck } from "@codex/sandboxing";
import type { Access } from "@codex/tools";
import { Cautions } from "./cautions.ts";
import { Jobs, nameJobs, stillWorking } from "./record/jobs.ts";
import type { Consent } from "./record/paused-writes.ts";
import { Recording, TooLargeError } from "./record/recording.ts";
import { recover } from "./record/recover.ts";
import { destroysEarlierFile } from "./record/unrecorded.ts";
import type { Pacing } from "./scan/pacer.ts";
import type { CheckpointStore } from "./store/store.ts";
import { Undoer } from "./undo/undo.ts";

const MAX_NAMED_FILES = 5;
/** Stands for the user's message in a checkpoint, since the words of a side conversation are not stored. */
const SIDE_PROMPT = "(side conversation)";
const NAMED_ARE_COVERED = "Edits are covered, and so is what a command names to remove or overwrite.";

const reasonOf = (error: unknown): string => (error instanceof UserError ? error.message : storageFailure(error));

function failed(error: unknown, cwd: string): UserError {
  if (!(error instanceof TooLargeError)) return new UserError(`Not all of this turn can be undone. ${reasonOf(error)}`);
  return new UserError(
    `${cwd} is too large for undo to follow all that commands change. ${NAMED_ARE_COVERED} Work in a smaller folder, or in a Git repository.`,
  );
}

export class ThreadRecorder {
  /** The thread, and then the sub-agents whose changes belong to its turns. */
  readonly threads: Set<ThreadPort>;
  readonly cautions: Cautions;
  readonly #store: CheckpointStore;
  readonly #thread: ThreadPort;
  readonly #jobs: Jobs;
  readonly #onRecord: (turn: TurnPort) => void;
  #turn: TurnPort | null = null;
  #startedAt = 0;
  #recording: Promise<Recording> | null = null;

  /** `onRecord` is called for each turn that gets a recording. */
  constructor(store: CheckpointStore, thread: ThreadPort, onRecord: (turn: TurnPort) => void) {
    this.#store = store;
    this.#thread = thread;
    this.#onRecord = onRecord;
    this.threads = new Set([thread]);
    this.cautions = new Cautions(store);
    this.#jobs = new Jobs(this.threads);
  }

  beginTurn(turn: TurnPort): void {
    [this.#turn, this.#startedAt] = [turn, Date.now()];
  }

  async beforeTool(access: Access, call: ChangePort): Promise<CallVerdict | undefined> {
    const turn = this.#turn;
    if (!turn) return undefined;
    const record = (): Promise<Recording> => this.#record(turn, call);
    // The call's own recording reports a failure.
    const caution = await this.cautions
      .check(access, call, { startedAt: this.#startedAt, record, pacing: this.#pacing(call.signal) })
      .catch(() => undefined);
    return caution ? { caution } : undefined;
  }

  async beforeChange(access: Access, call: ChangePort): Promise<AfterChange | { refusal: string } | undefined> {
    const turn = this.#turn;
    if (!turn) return undefined;
    const sandbox = [...this.threads].find(({ activeTurnId }) => activeTurnId === call.id)?.commands.sandbox;
    const consent = this.cautions.consent(access, call);
    const isConfined = sandbox !== undefined && (access.kind === "command" || access.kind === "opaque");
    const canPause = isConfined && (await canPauseWrites(call.confinement, call.cwd));
    const after = async (): Promise<void> =>
      this.#recording?.then((each) => each.after(access, this.#pacing())).catch((error: unknown) => this.#fail(error));
    let check: WriteCheck | null = null;
    try {
      check = await this.#prepare(turn, access, call, canPause, consent);
    } catch (error) {
      const mayStop = !call.signal.aborted && !canPause && !(error instanceof TooLargeError);
      if (mayStop && this.cautions.stopsUnrecorded(access, new UserError(reasonOf(error)))) {
        await after().catch(() => {});
        const next =
          call.approvalPolicy === "never" ? "Tell the user." : "Make the call again, and the user will be asked.";
        return { refusal: `The call did not run, since undo could not record it. ${reasonOf(error)} ${next}` };
      }
      if (!call.signal.aborted) check = this.#unrecorded(error, turn, consent);
    }
    if (sandbox && canPause) sandbox.beforeWrite = check;
    const noteJobs = this.#jobs.noteCall({ access, turnId: turn.id, isPaused: canPause && check !== null });
    return () => {
      if (sandbox) sandbox.beforeWrite = null;
      noteJobs();
      return after();
    };
  }

  async endTurn(): Promise<void> {
    const [ending, turn, thread] = [this.#recording, this.#turn, this.#thread];
    this.#recording = null;
    if (!ending || !turn) return;
    const [{ root }, { config }] = [findProject(turn.cwd), thread.loaded];
    const onLost = (paths: string[]): void => {
      const names = firstFew(
        paths.map((path) => relative(root, resolve(root, path))),
        MAX_NAMED_FILES,
      );
      if (paths.length > 0)
        thread.warn(`Undo cannot bring back ${names}: it was hidden, unreadable or too large to keep.`);
    };
    const own = this.#jobs.started().filter(({ turnId }) => turnId === turn.id);
    const late = { jobs: await stillWorking(own), onLost, warn: (message: string): void => thread.warn(message) };
    onLost(await ending.then((each) => each.end(late)).catch((error: unknown) => this.#fail(error)));
    const fileCount = new Undoer(this.#store, { root, config }).fileCount(turn.id);
    thread.notify("checkpoint/recorded", { threadId: thread.id, turnId: turn.id, fileCount });
    this.#store.prune(config);
  }

  /** Gives the check that the call's writes have to wait for, if they need one. */
  async #prepare(
    turn: TurnPort,
    access: Access,
    call: ChangePort,
    canPause: boolean,
    consent: Consent,
  ): Promise<WriteCheck | null> {
    const own = await this.#record(turn, call);
    await own.before(access, { ...this.#pacing(call.signal), canPause });
    // The steps of a command are written only after it has run.
    if (canPause) this.#store.checkDisk(0);
    const unpaused = canPause && own.exposed.length > 0 ? this.#jobs.started().filter(({ isPaused }) => !isPaused) : [];
    if (unpaused.length > 0) {
      const names = firstFew(
        own.exposed.map((path) => relative(turn.cwd, path) || turn.cwd),
        MAX_NAMED_FILES,
      );
      this.#thread.warn(
        `Undo cannot bring back what ${nameJobs(unpaused)} destroys in ${names}. Start it again in the sandbox to have it covered.`,
      );
    }
    if (!own.needsPauses) return null;
    return async (write) => own.beforeWrite(write, consent, await (this.#recording?.catch(() => null) ?? null));
  }

  /** Tells the user that the call is not recorded, and gives the check that keeps it from destroying files. */
  #unrecorded(error: unknown, turn: TurnPort, consent: Consent): WriteCheck | null {
    this.#thread.warn(failed(error, this.#thread.settings.cwd).message);
    const [{ root }, since] = [findProject(turn.cwd), this.#startedAt];
    const mayLose = consent.mayLose || consent.givenUp.length > 0;
    return mayLose ? null : (write) => Promise.resolve(!destroysEarlierFile(write, root, since));
  }

  #record(turn: TurnPort, hiding: HiddenPaths): Promise<Recording> {
    return (this.#recording ??= this.#startRecording(turn, hiding));
  }

  async #startRecording(turn: TurnPort, hiding: HiddenPaths): Promise<Recording> {
    const thread = this.#thread;
    const scope = { root: findProject(turn.cwd).root, config: thread.loaded.config, hiding: (): HiddenPaths => hiding };
    await recover(this.#store, scope);
    this.#onRecord(turn);
    return new Recording(this.#store, scope, {
      turn: { threadId: thread.id, turnId: turn.id, prompt: thread.rolloutPath === null ? SIDE_PROMPT : turn.prompt },
      jobs: () => this.#jobs.running(),
      onTooLarge: (folders) => {
        const names = firstFew(
          folders.map((folder) => `${relative(turn.cwd, folder)}/`),
          MAX_NAMED_FILES,
        );
        thread.warn(
          `Undo does not follow all that commands change in ${names}, which holds too much. ${NAMED_ARE_COVERED}`,
        );
      },
    });
  }

  #pacing(signal?: AbortSignal): Pacing {
    const thread = this.#thread;
    return {
      signal,
      onProgress: (done, total) =>
        thread.notify("turn/progress", {
          threadId: thread.id,
          turnId: this.#turn?.id ?? "",
          label: "Making a checkpoint",
          done,
          total,
          unit: "steps",
        }),
    };
  }

  #fail(error: unknown): never {
    throw failed(error, this.#thread.settings.cwd);
  }
}

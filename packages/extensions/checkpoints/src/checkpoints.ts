import { relative } from "node:path";
import { type Config, findProject } from "@codex/config";
import type { ChangePort, Extension, HiddenPaths, Participant, ThreadPort, TurnPort } from "@codex/extension";
import { firstFew, lazy, storageFailure, UserError } from "@codex/protocol";
import { canPauseWrites, type WriteCheck } from "@codex/sandboxing";
import type { Access } from "@codex/tools";
import { Cautions } from "./cautions.ts";
import type { Consent } from "./record/paused-writes.ts";
import { Recording, TooLargeError } from "./record/recording.ts";
import { recover } from "./record/recover.ts";
import { destroysEarlierFile } from "./record/unrecorded.ts";
import type { Pacing } from "./scan/pacer.ts";
import { CheckpointStore } from "./store/store.ts";
import { Undoer } from "./undo/undo.ts";

const MAX_NAMED_FILES = 5;
/** Stands for the user's message in a checkpoint, since the words of a side conversation are not stored. */
const SIDE_PROMPT = "(side conversation)";
const NAMED_ARE_COVERED = "Edits are covered, and so is what a command names to remove or overwrite.";

function failed(error: unknown, cwd: string): UserError {
  if (!(error instanceof TooLargeError))
    return new UserError(
      `Not all of this turn can be undone. ${error instanceof UserError ? error.message : storageFailure(error)}`,
    );
  return new UserError(
    `${cwd} is too large for undo to follow all that commands change. ${NAMED_ARE_COVERED} Work in a smaller folder, or in a Git repository.`,
  );
}

/** A thread's part in recording, which its sub-agents share. */
interface Recorder {
  /** The thread, and then those sub-agents. */
  threads: Set<ThreadPort>;
  hooks: Pick<Participant, "beforeTool" | "beforeApproval" | "beforeChange">;
}

export class Checkpoints implements Extension {
  readonly name = "Checkpoints";
  readonly #store: CheckpointStore;
  /** By thread. */
  readonly #recorders = new Map<string, Recorder>();
  /** The recorded turns of side conversations, which no rollout lists. */
  readonly #sideTurns: { turnId: string; threadIds: string[] }[] = [];

  constructor(codexHome: string) {
    this.#store = new CheckpointStore(codexHome);
  }

  join(thread: ThreadPort): Participant | null {
    const above = thread.parent && this.#recorders.get(thread.parent.threadId);
    const storesNothing = thread.rolloutPath === null && thread.mainThreadId === null && !above;
    if (storesNothing || thread.loaded.config.checkpoints?.enabled === false) return null;
    const participant = above ? this.#joinChild(thread, above) : this.#joinRoot(thread);
    const close = async (): Promise<void> => {
      this.#recorders.get(thread.id)?.threads.delete(thread);
      this.#recorders.delete(thread.id);
      await participant.close?.();
    };
    return { ...participant, close };
  }

  get hasAny(): boolean {
    return this.#store.exists;
  }

  in(cwd: string, config: Config, hiding?: () => HiddenPaths): Undoer {
    return new Undoer(this.#store, { root: findProject(cwd).root, config, hiding: hiding && lazy(hiding) });
  }

  /** The turns of this side conversation, or of the side conversations that were opened from this thread. */
  sideTurnIds(threadId: string): string[] {
    return this.#sideTurns.filter(({ threadIds }) => threadIds.includes(threadId)).map(({ turnId }) => turnId);
  }

  forgetThread(threadId: string): void {
    this.#store.journal.forgetThread(threadId);
  }

  close(): void {
    this.#store.close();
  }

  /**
   * What a sub-agent changes belongs to its parent's turn, or to its own if the parent is idle. One in a folder of its own has
   * its work merged later.
   */
  #joinChild(thread: ThreadPort, above: Recorder): Participant {
    const [top] = above.threads;
    if (thread.settings.cwd !== top?.settings.cwd) return {};
    const own = this.#joinRoot(thread);
    const parent = [...above.threads].find(({ id }) => id === thread.parent?.threadId);
    let recorder = above.hooks;
    const hooks: Recorder["hooks"] = {
      beforeTool: (use, call, batch) => recorder.beforeTool?.(use, call, batch),
      beforeApproval: (use, call) => recorder.beforeApproval?.(use, call),
      beforeChange: (access, call) => recorder.beforeChange?.(access, call),
    };
    this.#recorders.set(thread.id, { threads: above.threads.add(thread), hooks });
    return {
      ...own,
      ...hooks,
      beginTurn: (turn) => {
        recorder = parent?.activeTurnId ? above.hooks : own;
        return own.beginTurn?.(turn);
      },
    };
  }

  #joinRoot(thread: ThreadPort): Participant {
    const threads = new Set([thread]);
    const cautions = new Cautions();
    let current: TurnPort | null = null;
    let startedAt = 0;
    let recording: Promise<Recording> | null = null;
    let hasPast = thread.origin !== "start";
    const pacing = (signal?: AbortSignal): Pacing => ({
      signal,
      onProgress: (done, total) =>
        thread.notify("turn/progress", {
          threadId: thread.id,
          turnId: current?.id ?? "",
          label: "Making a checkpoint",
          done,
          total,
          unit: "steps",
        }),
    });
    const fail = (error: unknown): never => {
      throw failed(error, thread.settings.cwd);
    };
    const record = (turn: TurnPort, hiding: HiddenPaths): Promise<Recording> =>
      (recording ??= this.#record(thread, turn, hiding, threads));
    /** Gives the check that the call's writes have to wait for, if they need one. */
    const prepare = async (
      turn: TurnPort,
      access: Access,
      call: ChangePort,
      canPause: boolean,
      consent: Consent,
    ): Promise<WriteCheck | null> => {
      try {
        const own = await record(turn, call);
        await own.before(access, { ...pacing(call.signal), canPause });
        // The command may outlast its turn.
        return own.needsPauses ? async (write) => (await recording)?.beforeWrite(write, consent, own) ?? true : null;
      } catch (error) {
        if (call.signal.aborted) return null;
        thread.warn(failed(error, thread.settings.cwd).message);
        const [{ root }, since] = [findProject(turn.cwd), startedAt];
        const mayLose = consent.mayLose || consent.givenUp.length > 0;
        return mayLose ? null : (write) => Promise.resolve(!destroysEarlierFile(write, root, since));
      }
    };
    const hooks: Recorder["hooks"] = {
      beforeTool: async ({ access }, call) => {
        const turn = current;
        if (!turn) return undefined;
        // The call's own recording reports a failure.
        const caution = await cautions
          .check(access, call, () => record(turn, call), pacing(call.signal))
          .catch(() => undefined);
        return caution ? { caution } : undefined;
      },
      beforeApproval: ({ access }) => {
        cautions.noteAsked(access);
        return undefined;
      },
      beforeChange: async (access, call) => {
        const sandbox = [...threads].find(({ activeTurnId }) => activeTurnId === call.id)?.commands.sandbox;
        const consent = cautions.consent(access, call);
        const isConfined = sandbox !== undefined && (access.kind === "command" || access.kind === "opaque");
        const canPause = isConfined && (await canPauseWrites(call.confinement, call.cwd));
        const check = current && (await prepare(current, access, call, canPause, consent));
        if (sandbox && canPause) sandbox.beforeWrite = check;
        return () => {
          if (sandbox) sandbox.beforeWrite = null;
          return recording?.then((each) => each.after(access, pacing())).catch(fail);
        };
      },
    };
    const end = async (): Promise<void> => {
      const ending = recording;
      recording = null;
      if (!ending) return;
      const lost = await ending.then((each) => each.end()).catch(fail);
      if (lost.length > 0)
        thread.warn(
          `Undo cannot bring back ${firstFew(lost, MAX_NAMED_FILES)}: it was hidden, unreadable or too large to keep.`,
        );
      if (current) {
        const fileCount = this.in(current.cwd, thread.loaded.config).fileCount(current.id);
        thread.notify("checkpoint/recorded", { threadId: thread.id, turnId: current.id, fileCount });
      }
      this.#store.prune(thread.loaded.config);
    };
    this.#recorders.set(thread.id, { threads, hooks });
    return {
      ...hooks,
      beginTurn: (turn) => {
        [current, startedAt] = [turn, Date.now()];
        if (hasPast) this.#tellModel(thread, turn);
        hasPast = true;
      },
      endTurn: end,
      close: end,
    };
  }

  #tellModel(thread: ThreadPort, { cwd }: TurnPort): void {
    const { notes } = this.#store;
    const rewinds = notes
      .takeRewinds(thread.id)
      .flatMap((rewind) => this.in(cwd, thread.loaded.config).describeRewind(rewind) ?? []);
    for (const text of [...notes.take(thread.id), ...rewinds]) thread.note(text);
  }

  async #record(thread: ThreadPort, turn: TurnPort, hiding: HiddenPaths, threads: Set<ThreadPort>): Promise<Recording> {
    const scope = { root: findProject(turn.cwd).root, config: thread.loaded.config, hiding: (): HiddenPaths => hiding };
    await recover(this.#store, scope);
    if (thread.mainThreadId) this.#sideTurns.push({ turnId: turn.id, threadIds: [thread.id, thread.mainThreadId] });
    return new Recording(this.#store, scope, {
      turn: { threadId: thread.id, turnId: turn.id, prompt: thread.rolloutPath === null ? SIDE_PROMPT : turn.prompt },
      hasJobs: () =>
        [...threads].some(({ commands }) => commands.running().some(({ item }) => item.source !== "userShell")),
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
}

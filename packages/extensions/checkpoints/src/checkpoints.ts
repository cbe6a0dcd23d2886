import { type Config, findProject } from "@codex/config";
import type { Extension, HiddenPaths, Participant, ThreadPort, TurnPort } from "@codex/extension";
import { lazy } from "@codex/protocol";
import { CheckpointStore } from "./store/store.ts";
import { ThreadRecorder } from "./thread-recorder.ts";
import { Undoer } from "./undo/undo.ts";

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
    const recorder = new ThreadRecorder(this.#store, thread, ({ id }) => {
      if (thread.mainThreadId) this.#sideTurns.push({ turnId: id, threadIds: [thread.id, thread.mainThreadId] });
    });
    const hooks: Recorder["hooks"] = {
      beforeTool: ({ access }, call) => recorder.beforeTool(access, call),
      beforeApproval: ({ access }) => {
        recorder.cautions.noteAsked(access);
        return undefined;
      },
      beforeChange: (access, call) => recorder.beforeChange(access, call),
    };
    let hasPast = thread.origin !== "start";
    this.#recorders.set(thread.id, { threads: recorder.threads, hooks });
    return {
      ...hooks,
      beginTurn: (turn) => {
        recorder.beginTurn(turn);
        if (hasPast) this.#tellModel(thread, turn);
        hasPast = true;
      },
      endTurn: () => recorder.endTurn(),
      close: async () => {
        await recorder.endTurn();
        await this.#store.catchUp();
      },
    };
  }

  #tellModel(thread: ThreadPort, { cwd }: TurnPort): void {
    const { notes } = this.#store;
    const rewinds = notes
      .takeRewinds(thread.id)
      .flatMap((rewind) => this.in(cwd, thread.loaded.config).describeRewind(rewind) ?? []);
    for (const text of [...notes.take(thread.id), ...rewinds]) thread.note(text);
  }
}

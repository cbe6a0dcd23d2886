import { type Config, findProject } from "@codex/config";
import type { ChangePort, Extension, Hiding, Participant, ThreadPort, ToolUse, TurnPort } from "@codex/extension";
import { errorMessage, firstFew, lazy, OneAtATime, UserError } from "@codex/protocol";
import type { Access } from "@codex/tools";
import { Recording } from "./recording.ts";
import { TooLargeError } from "./scan.ts";
import { CheckpointStore } from "./store.ts";
import { Undoer } from "./undo.ts";

const MAX_NAMED_FILES = 5;

function lossWarning(names: string[]): string {
  return `Undo cannot bring back ${firstFew(names, MAX_NAMED_FILES)}: ignored, hidden and very large files are left out.`;
}

function failed(error: unknown, cwd: string): UserError {
  if (!(error instanceof TooLargeError))
    return new UserError(`Not all of this turn can be undone. ${errorMessage(error)}`);
  return new UserError(
    `What commands change in ${cwd} cannot be undone, because ${error.message}. Work in a smaller folder, or add the bulk to .gitignore.`,
  );
}

interface Recorder {
  thread: ThreadPort;
  beforeChange: (access: Access, turn: ChangePort) => Promise<void>;
  afterTool: (use: ToolUse) => undefined;
}

export class Checkpoints implements Extension {
  readonly name = "Checkpoints";
  readonly #store: CheckpointStore;
  /** By thread. */
  readonly #recorders = new Map<string, Recorder>();

  constructor(codexHome: string) {
    this.#store = new CheckpointStore(codexHome);
  }

  join(thread: ThreadPort): Participant | null {
    if (thread.rolloutPath === null || thread.loaded.config.checkpoints?.enabled === false) return null;
    const above = thread.parent && this.#recorders.get(thread.parent.threadId);
    const participant = above ? this.#joinChild(thread, above) : this.#joinRoot(thread);
    return { ...participant, close: () => void this.#recorders.delete(thread.id) };
  }

  /** What a sub-agent changes belongs to its parent's turn. One in a folder of its own has its work merged later. */
  #joinChild(thread: ThreadPort, above: Recorder): Participant {
    if (thread.settings.cwd !== above.thread.settings.cwd) return {};
    this.#recorders.set(thread.id, above);
    return { beforeChange: above.beforeChange, afterTool: above.afterTool };
  }

  #joinRoot(thread: ThreadPort): Participant {
    let current: TurnPort | null = null;
    let recording: Recording | null = null;
    let hasPast = thread.origin !== "start";
    const queue = new OneAtATime();
    const record = async (access: Access, hiding: Hiding): Promise<void> => {
      if (!current) return;
      recording ??= await this.#record(thread, current, hiding);
      if (access.kind === "write") recording.beforeEdit(access.paths);
      else await recording.beforeCommand();
    };
    const beforeChange = (access: Access, hiding: Hiding): Promise<void> => {
      const done = queue.run(() => record(access, hiding));
      return done.catch((error: unknown) => Promise.reject(failed(error, thread.settings.cwd)));
    };
    const afterTool = ({ access }: ToolUse): undefined => {
      if (access.kind === "write") recording?.afterEdit(access.paths);
    };
    this.#recorders.set(thread.id, { thread, beforeChange, afterTool });
    return {
      beginTurn: (turn) => {
        current = turn;
        for (const text of hasPast ? this.#store.journal.takeNotes(thread.id) : []) thread.note(text);
        hasPast = true;
      },
      beforeChange,
      afterTool,
      endTurn: async (turn) => {
        const ending = recording;
        recording = null;
        if (!ending) return;
        const lost = await ending.end().catch((error: unknown) => Promise.reject(failed(error, turn.cwd)));
        if (lost.length > 0) thread.warn(lossWarning(lost));
        this.#store.prune(thread.loaded.config);
      },
    };
  }

  in(cwd: string, config: Config, hiding: () => Hiding): Undoer {
    return new Undoer(this.#store, { root: findProject(cwd).root, config, hiding: lazy(hiding) });
  }

  forgetThread(threadId: string): void {
    this.#store.journal.forgetThread(threadId);
  }

  close(): void {
    this.#store.close();
  }

  async #record({ id: threadId, loaded }: ThreadPort, turn: TurnPort, hiding: Hiding): Promise<Recording> {
    const scope = { root: findProject(turn.cwd).root, config: loaded.config, hiding: () => hiding };
    await this.#store.recover(scope);
    this.#store.forgetHidden(scope);
    return new Recording(this.#store, scope, { threadId, turnId: turn.id, prompt: turn.prompt });
  }
}

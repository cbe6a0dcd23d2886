import { type Config, findProject } from "@codex/config";
import type { Extension, Participant, ThreadPort, TurnPort } from "@codex/extension";
import { errorMessage, UserError } from "@codex/protocol";
import { Recording } from "./recording.ts";
import { TooLargeError } from "./scan.ts";
import { CheckpointStore } from "./store.ts";
import { Undoer } from "./undo.ts";

const MAX_NAMED_FILES = 5;

function lossWarning(names: string[]): string {
  const more = names.length > MAX_NAMED_FILES ? ` and ${names.length - MAX_NAMED_FILES} more` : "";
  return `Undo cannot bring back ${names.slice(0, MAX_NAMED_FILES).join(", ")}${more}: ignored and very large files are left out.`;
}

function failed(error: unknown, cwd: string): UserError {
  if (!(error instanceof TooLargeError))
    return new UserError(`Not all of this turn can be undone. ${errorMessage(error)}`);
  return new UserError(
    `What commands change in ${cwd} cannot be undone, because ${error.message}. Work in a smaller folder, or add the bulk to .gitignore.`,
  );
}

export class Checkpoints implements Extension {
  readonly name = "Checkpoints";
  readonly #store: CheckpointStore;

  constructor(codexHome: string) {
    this.#store = new CheckpointStore(codexHome);
  }

  join(thread: ThreadPort): Participant | null {
    if (thread.rolloutPath === null || thread.loaded.config.checkpoints?.enabled === false) return null;
    let recording: Recording | null = null;
    let hasPast = thread.origin !== "start";
    return {
      beginTurn: () => {
        for (const text of hasPast ? this.#store.journal.takeNotes(thread.id) : []) thread.note(text);
        hasPast = true;
      },
      beforeChange: async (access, turn) => {
        try {
          recording ??= await this.#record(thread, turn);
          if (access.kind === "write") recording.beforeEdit(access.paths);
          else await recording.beforeCommand();
        } catch (error) {
          throw failed(error, turn.cwd);
        }
      },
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

  in(cwd: string, config: Config): Undoer {
    return new Undoer(this.#store, { root: findProject(cwd).root, config });
  }

  forgetThread(threadId: string): void {
    this.#store.journal.forgetThread(threadId);
  }

  close(): void {
    this.#store.close();
  }

  async #record({ id: threadId, loaded }: ThreadPort, turn: TurnPort): Promise<Recording> {
    const scope = { root: findProject(turn.cwd).root, config: loaded.config };
    await this.#store.recover(scope);
    return new Recording(this.#store, scope, { threadId, turnId: turn.id, prompt: turn.prompt });
  }
}

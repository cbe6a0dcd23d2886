import { relative } from "node:path";
import { type CheckpointSummary, type FileUpdateChange, firstFew, type Restoration, UserError } from "@codex/protocol";
import { kindOf, whyLeftOut } from "./file-state.ts";
import type { Checkpoint } from "./journal.ts";
import { preview } from "./preview.ts";
import { restoreFiles } from "./restore.ts";
import { planReversal, type Reversal } from "./reversal.ts";
import type { CheckpointStore, Scope } from "./store.ts";

const MAX_NAMED_FILES = 30;

export interface RestoreOptions {
  dryRun?: boolean | null | undefined;
  /** What to do with a file that has been edited since, or was moved in. By default nothing at all is changed. */
  onConflict?: "stop" | "overwrite" | "skip" | null | undefined;
}

/** Which turns to undo. */
export interface Selection {
  /** Null for any thread in the project. */
  turnIds: string[] | null;
  /** Otherwise only the last of them that changed something. */
  all: boolean;
}

/** Undo and redo in one project. */
export class Undoer {
  readonly #store: CheckpointStore;
  readonly #scope: Scope;

  constructor(store: CheckpointStore, scope: Scope) {
    this.#store = store;
    this.#scope = scope;
  }

  /** Newest first. */
  async list(turnIds: string[] | null): Promise<CheckpointSummary[]> {
    await this.#store.recover(this.#scope);
    return this.#turns(turnIds)
      .map((turn) => this.#summary(turn))
      .toReversed();
  }

  /** What a turn that has ended did to the files, whatever has happened to them since. */
  diff(turnId: string): FileUpdateChange[] {
    const changes = this.#turns([turnId]).flatMap(({ id }) => this.#store.journal.changes(id));
    const kept = changes.filter(({ before, after }) => (whyLeftOut(before) ?? whyLeftOut(after)) === null);
    return preview(kept, this.#store.blobs);
  }

  /** `threadId` is the thread to tell, if that is not the one which made the changes. */
  async undo({ turnIds, all }: Selection, options: RestoreOptions, threadId?: string): Promise<Restoration> {
    await this.#checkIdle();
    const turns = this.#turns(turnIds)
      .filter(({ undoneBy }) => undoneBy === null)
      .slice(all ? 0 : -1);
    const [first] = turns;
    if (!first && !all)
      throw new UserError(`There is nothing to undo in ${this.#scope.root}${turnIds ? " for this thread" : ""}.`);
    const { journal } = this.#store;
    return this.#reverse(turns, turns, options, ({ changes }) => {
      if (!first) return [];
      // Recorded first, so that an undo which is cut off loses nothing.
      const id = journal.open({ ...first, kind: "undo", threadId: threadId ?? first.threadId });
      journal.add(id, changes);
      const failures = restoreFiles(changes, this.#store.blobs);
      if (failures.length === 0)
        journal.markUndone(
          turns.map((turn) => turn.id),
          id,
        );
      this.#store.finish(
        id,
        changes.map(({ path }) => path),
        this.#scope,
      );
      this.#tell(threadId ?? first.threadId, "undid your changes to", changes);
      return failures;
    });
  }

  async redo(options: RestoreOptions): Promise<Restoration> {
    await this.#checkIdle();
    const checkpoints = this.#store.journal.inProject(this.#scope.root);
    const undo = checkpoints.findLast(({ kind }) => kind === "undo");
    if (!undo) throw new UserError(`There is nothing to redo in ${this.#scope.root}.`);
    const turns = checkpoints.filter(({ undoneBy }) => undoneBy === undo.id);
    return this.#reverse([undo], turns, options, ({ changes, conflicts }) => {
      // Recorded first, so that the next undo brings back the edits that this overwrites.
      const overwritten = new Set(conflicts);
      for (const { path, before } of changes.filter((change) => overwritten.has(change.path)))
        this.#store.journal.replaceBefore(undo.id, path, before);
      const failures = restoreFiles(changes, this.#store.blobs);
      if (failures.length === 0) this.#store.journal.dropUndo(undo.id);
      this.#tell(undo.threadId, "put back your changes to", changes);
      return failures;
    });
  }

  #reverse(
    checkpoints: Checkpoint[],
    turns: Checkpoint[],
    { dryRun, onConflict }: RestoreOptions,
    apply: (reversal: Reversal) => Restoration["failures"],
  ): Restoration {
    const reversal = planReversal(checkpoints, this.#store, this.#scope);
    const { conflicts, movedIn, leftOut } = reversal;
    const skipped = new Set(onConflict === "skip" ? conflicts : []);
    const changes = reversal.changes.filter(({ path }) => !skipped.has(path));
    const applied = !dryRun && (conflicts.length === 0 || (onConflict ?? "stop") !== "stop");
    const shown = { turns: turns.map((turn) => this.#summary(turn)), changes: preview(changes, this.#store.blobs) };
    const failures = applied ? apply({ ...reversal, changes }) : [];
    return { ...shown, conflicts, movedIn, leftOut, applied, failures };
  }

  async #checkIdle(): Promise<void> {
    if (await this.#store.recover(this.#scope))
      throw new UserError(`A turn is changing files in ${this.#scope.root}. Wait for it to end, or interrupt it.`);
  }

  #turns(turnIds: string[] | null): Checkpoint[] {
    const wanted = turnIds && new Set(turnIds);
    const all = this.#store.journal.inProject(this.#scope.root);
    return all.filter(({ kind, owner, turnId }) => kind === "turn" && owner === null && (wanted?.has(turnId) ?? true));
  }

  #summary({ id, threadId, turnId, prompt, createdAt, undoneBy, isCut, gap }: Checkpoint): CheckpointSummary {
    const files = this.#store.journal
      .changes(id)
      .filter(({ before, after }) => [before, after].some((state) => /^(file|link)$/.test(kindOf(state))));
    const caveats = [
      ...(isCut ? ["The turn was cut off, so its changes cannot be told from later ones."] : []),
      ...(gap ? [`What its commands changed was not recorded: ${gap}.`] : []),
    ];
    return {
      threadId,
      turnId,
      prompt,
      createdAtMs: createdAt,
      fileCount: files.length,
      isUndone: undoneBy !== null,
      caveats,
    };
  }

  #tell(threadId: string, deed: string, changes: Reversal["changes"]): void {
    const names = changes.map(({ path }) => relative(this.#scope.root, path));
    const text = `The user ${deed} ${firstFew(names, MAX_NAMED_FILES)}. Read a file again before you rely on it.`;
    if (names.length > 0) this.#store.journal.leaveNote(threadId, text);
  }
}

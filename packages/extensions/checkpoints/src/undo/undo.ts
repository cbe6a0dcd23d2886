import { join, relative } from "node:path";
import { type ChangePage, type CheckpointSummary, firstFew, type Restoration, UserError } from "@codex/protocol";
import { ABSENT, type Change, contentOf, isFolder, isSameState } from "../file-state.ts";
import { GIT } from "../git/refs.ts";
import { recover } from "../record/recover.ts";
import type { Checkpoint, NewStep } from "../store/journal.ts";
import type { Rewind } from "../store/notes.ts";
import type { CheckpointStore, Scope } from "../store/store.ts";
import { fileChanges, Preview } from "./preview.ts";
import { applyRepositoryReversal, describeRefs, planRepositoryReversal } from "./repository-reversal.ts";
import { type Failure, Restorer } from "./restore.ts";
import { planReversal, withoutConflicts } from "./reversal.ts";
import { type Span, spansOf } from "./spans.ts";

const MAX_NAMED_FILES = 30;
const MAX_LISTED_FILES = 10_000;

type Action = "undo" | "redo";

export interface RestoreOptions {
  dryRun?: boolean | null | undefined;
  /** What to do with a file that is in conflict. By default nothing at all is changed. */
  onConflict?: "stop" | "overwrite" | "skip" | null | undefined;
  /** The turns that the user was shown. */
  expectedTurnIds?: string[] | null | undefined;
}

/** Which turns to undo. */
export interface Selection {
  /** Null for any thread in the project. */
  turnIds: string[] | null;
  /** Otherwise only the last of them that changed something. */
  all: boolean;
}

/** What is about to be done. */
interface Plan {
  files: Change[];
  repository: Change[];
  conflicts: string[];
}

function changesOf(spans: Map<string, Span>): Change[] {
  return [...spans].map(([path, { before, after }]) => ({ path, before, after }));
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
    await this.#store.catchUp(this.#scope.root);
    await recover(this.#store, this.#scope);
    return this.#turns(turnIds)
      .filter((turn) => this.#hasChanges(turn))
      .map((turn) => this.#summary(turn))
      .toReversed();
  }

  /** Whether each turn that has a checkpoint is undone now, by its id. */
  undoneByTurn(): Map<string, boolean> {
    return new Map(this.#turns(null).map(({ turnId, undoneBy }) => [turnId, undoneBy !== null]));
  }

  /** How many files a turn that has ended changed. */
  fileCount(turnId: string): number {
    return fileChanges(changesOf(this.#spans(this.#turns([turnId])))).length;
  }

  /** What a turn that has ended did to the files, whatever has happened to them since. */
  async diff(turnId: string, cursor?: string | null): Promise<ChangePage> {
    if (cursor != null && !/^\d+$/.test(cursor))
      throw new UserError("The cursor is not one that checkpoint/diff gave.");
    const preview = new Preview(this.#store, this.#scope);
    const files = await preview.files(changesOf(this.#spans(this.#turns([turnId]))));
    return preview.page(files, Number(cursor ?? 0));
  }

  /** `threadId` is the thread to tell, if that is not the one which made the changes. */
  async undo({ turnIds, all }: Selection, options: RestoreOptions, threadId?: string): Promise<Restoration> {
    const running = await this.#store.catchUp(this.#scope.root);
    await this.#checkIdle();
    const { journal } = this.#store;
    const done = this.#turns(turnIds).filter(({ undoneBy }) => undoneBy === null);
    const hasChanges = (turn: Checkpoint): boolean => this.#hasChanges(turn);
    const turns = all ? done.filter(hasChanges) : [done.findLast(hasChanges) ?? []].flat();
    const [first] = turns;
    const expired = journal.expired(turnIds ?? []).length;
    const late = running.map((names) => `${names} is still running. Stop it first, to undo all that it has changed.`);
    if (!first && !all) {
      const why = expired > 0 ? ", since its checkpoints have expired" : "";
      const nothing = `There is nothing to undo in ${this.#scope.root}${turnIds ? ` for this thread${why}` : ""}.`;
      throw new UserError([nothing, ...late].join(" "));
    }
    const result = await this.#reverse("undo", turns, turns, options, async (plan) => {
      if (!first) return [];
      const told = threadId ?? first.threadId;
      // Recorded first, so that an undo which is cut off loses nothing.
      const id = journal.open({ ...first, kind: "undo", threadId: told });
      const startedAt = Date.now();
      const stepOf = (change: Change): NewStep => ({
        ...change,
        startedAt,
        endedAt: change.path.startsWith(GIT.any) ? startedAt : null,
        evidence: "edit",
      });
      const stepIds = journal.add(id, [...plan.files, ...plan.repository].map(stepOf));
      try {
        const failures = await this.#apply("undo", plan, told);
        if (failures.length === 0)
          journal.markUndone(
            turns.map((turn) => turn.id),
            id,
          );
        return failures;
      } finally {
        const read = this.#store.reader(this.#scope);
        const reached = ({ path, before, after }: Change): string =>
          read(path, [contentOf(after), contentOf(before)]).state;
        journal.finishSteps(
          plan.files.map((change, index) => ({ ...change, id: stepIds[index] ?? 0, after: reached(change) })),
        );
        journal.close(id);
      }
    });
    result.warnings.push(...late);
    if (all && expired > 0)
      result.warnings.unshift(
        `The checkpoints of ${expired} of these turns have expired, so what those changed stays as it is.`,
      );
    return result;
  }

  async redo(options: RestoreOptions): Promise<Restoration> {
    await this.#store.catchUp(this.#scope.root);
    await this.#checkIdle();
    const { journal } = this.#store;
    const checkpoints = journal.inProject(this.#scope.root);
    const undo = checkpoints.findLast(({ kind }) => kind === "undo");
    if (!undo) throw new UserError(`There is nothing to redo in ${this.#scope.root}.`);
    const turns = checkpoints.filter(({ undoneBy }) => undoneBy === undo.id);
    return this.#reverse("redo", [undo], turns, options, async (plan) => {
      // Recorded first, so that the next undo brings back the edits that this overwrites.
      const overwritten = new Set(plan.conflicts);
      for (const { path, before } of plan.files)
        if (overwritten.has(path)) journal.replaceBefore(undo.id, path, before);
      const failures = await this.#apply("redo", plan, undo.threadId);
      if (failures.length === 0) journal.dropUndo(undo.id);
      return failures;
    });
  }

  /** Call when a thread has been forked or rolled back, and so lacks some turns. */
  noteRewind(threadId: string, rewind: Rewind): void {
    const isRelevant =
      this.#turns(rewind.dropped).length > 0 || this.#turns(rewind.kept).some(({ undoneBy }) => undoneBy !== null);
    if (isRelevant || this.#store.journal.expired(rewind.dropped).length > 0)
      this.#store.notes.leaveRewind(threadId, rewind);
  }

  /** Tells the model of a rewound thread which files differ from its conversation. Null if none does. */
  describeRewind({ kept, dropped }: Rewind): string | null {
    const expected = new Map<string, string>();
    const keptTurns = this.#turns(kept);
    const undone = this.#spans(keptTurns.filter(({ undoneBy }) => undoneBy !== null));
    for (const [path, { after }] of this.#spans(keptTurns)) if (undone.has(path)) expected.set(path, after);
    for (const [path, { before }] of this.#spans(this.#turns(dropped)))
      if (!expected.has(path)) expected.set(path, before);
    const read = this.#store.reader(this.#scope);
    const names = [...expected].flatMap(([path, state]) => {
      const now = path.startsWith(GIT.any) ? state : read(path, [contentOf(state)]).state;
      const how = (now === ABSENT && "removed") || (state === ABSENT && "added") || "changed";
      return isSameState(now, state) || isFolder(now) || isFolder(state)
        ? []
        : [`${relative(this.#scope.root, path)} (${how})`];
    });
    const hasExpired = this.#store.journal.expired(dropped).length > 0;
    if (names.length === 0 && !hasExpired) return null;
    const known =
      names.length > 0 ? ` These files differ from what it shows: ${firstFew(names.toSorted(), MAX_NAMED_FILES)}.` : "";
    return `The user went back in this conversation.${known}${hasExpired ? " Files that are no longer known may differ too." : ""} Read a file again before you rely on it.`;
  }

  async #reverse(
    action: Action,
    checkpoints: Checkpoint[],
    turns: Checkpoint[],
    { dryRun, onConflict, expectedTurnIds }: RestoreOptions,
    apply: (plan: Plan) => Promise<Failure[]>,
  ): Promise<Restoration> {
    checkExpected(action, turns, expectedTurnIds);
    const spans = this.#spans(checkpoints);
    const { changes, conflicts, movedIn, uncertain, leftOut } = await planReversal(spans, this.#store, this.#scope);
    const git = await planRepositoryReversal(spans, action, this.#store, this.#scope);
    for (const list of git.isUncertain ? [conflicts, uncertain] : []) list.push(join(this.#scope.root, ".git"));
    const files = onConflict === "skip" ? withoutConflicts(changes, conflicts) : changes;
    const repository = git.isUncertain && onConflict === "skip" ? [] : git.changes;
    const preview = new Preview(this.#store, this.#scope);
    const listed = await preview.files(files);
    if (!dryRun && onConflict === "skip" && conflicts.length > 0 && listed.length + repository.length === 0)
      throw new UserError(
        `Nothing was changed: with those files kept as they are, there is nothing left to ${action}. You can still overwrite them${action === "undo" ? ", or undo an earlier turn alone" : ""}.`,
      );
    const shown = {
      turns: turns.map((turn) => this.#summary(turn)),
      changes: await preview.describe(listed.slice(0, MAX_LISTED_FILES)),
      fileCount: listed.length,
      refs: describeRefs(repository),
      warnings: git.warnings,
    };
    const applied = !dryRun && (conflicts.length === 0 || (onConflict ?? "stop") !== "stop");
    const failures = applied ? await apply({ files, repository, conflicts }) : [];
    return { ...shown, conflicts, movedIn, uncertain, leftOut, applied, failures };
  }

  async #apply(action: Action, { files, repository }: Plan, threadId: string): Promise<Failure[]> {
    for (const { path } of files) await this.#store.beforeOwnWrite(path);
    const failures = await new Restorer(this.#store, this.#scope).restore(files);
    failures.push(...(await applyRepositoryReversal(repository, action, this.#store, this.#scope)));
    const refs = describeRefs(repository).map(({ name }) => `Git's ${name}`);
    const names = [...refs, ...files.map(({ path }) => relative(this.#scope.root, path))];
    const text = `The user ${action === "undo" ? "undid" : "put back"} your changes to ${firstFew(names, MAX_NAMED_FILES)}. Read a file again before you rely on it.`;
    if (names.length > 0) this.#store.notes.leave(threadId, text);
    return failures;
  }

  async #checkIdle(): Promise<void> {
    if (await recover(this.#store, this.#scope))
      throw new UserError(`A turn is changing files in ${this.#scope.root}. Wait for it to end, or interrupt it.`);
  }

  #turns(turnIds: string[] | null): Checkpoint[] {
    const wanted = turnIds && new Set(turnIds);
    const all = this.#store.journal.inProject(this.#scope.root);
    return all.filter(({ kind, owner, turnId }) => kind === "turn" && owner === null && (wanted?.has(turnId) ?? true));
  }

  #spans(checkpoints: Checkpoint[]): Map<string, Span> {
    return spansOf(this.#store.journal.steps(checkpoints.map(({ id }) => id)));
  }

  /** False if all that the turn recorded proved to be another turn's work, or was changed back. */
  #hasChanges(turn: Checkpoint): boolean {
    return turn.gap !== null || [...this.#spans([turn]).keys()].some((path) => !path.startsWith(GIT.commit));
  }

  #summary(turn: Checkpoint): CheckpointSummary {
    const { threadId, turnId, prompt, createdAt, undoneBy, isCut, gap } = turn;
    const caveats = [
      ...(isCut ? ["The turn was cut off, so its last changes cannot be told from later ones."] : []),
      ...(gap ? [`Not all that its commands changed was recorded: ${gap}.`] : []),
    ];
    const fileCount = fileChanges(changesOf(this.#spans([turn]))).length;
    return { threadId, turnId, prompt, createdAtMs: createdAt, fileCount, isUndone: undoneBy !== null, caveats };
  }
}

function checkExpected(action: Action, turns: Checkpoint[], expected: string[] | null | undefined): void {
  const due = [...new Set(turns.map(({ turnId }) => turnId))];
  if (expected == null || due.join() === [...new Set(expected)].join()) return;
  const now = turns.at(-1) ? `"${turns.at(-1)?.prompt.split("\n")[0]?.slice(0, 60)}" is due now` : "none is due now";
  throw new UserError(
    `Nothing was changed: the turn to ${action} is no longer the one that was shown, and ${now}. Look again.`,
  );
}

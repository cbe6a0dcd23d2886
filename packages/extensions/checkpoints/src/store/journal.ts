// The checkpoints, and the steps in each.
import type { DurableDatabase } from "@codex/state";
import type { Change, FileState } from "../file-state.ts";
import { type Evidence, type ObservedChange, type Verdict, verdictAlone, verdictOn } from "../record/attribution.ts";
import { OWNER } from "./owner.ts";

export interface Checkpoint {
  id: number;
  root: string;
  createdAt: number;
  /** An undo is recorded like a turn, so that it can be reversed in the same way. */
  kind: "turn" | "undo";
  threadId: string;
  turnId: string;
  prompt: string;
  /** The process that is recording it. Null once it is complete. */
  owner: string | null;
  /** It has run a command. */
  isWatching: 0 | 1;
  /** Its process died, so its last changes cannot be told from later ones. */
  isCut: 0 | 1;
  /** Why what commands changed is missing from it. */
  gap: string | null;
  undoneBy: number | null;
}

export type NewCheckpoint = Pick<Checkpoint, "root" | "kind" | "threadId" | "turnId" | "prompt">;

/** One change of one path. A path has a step for each call that changed it. */
export interface NewStep extends Change {
  startedAt: number;
  /** Null while its call is running. */
  endedAt: number | null;
  evidence: Evidence;
  /** The file came from a place that is not covered. */
  isMovedIn?: boolean;
}

export interface Step {
  id: number;
  path: string;
  before: FileState;
  after: FileState;
  verdict: Verdict;
  isMovedIn: 0 | 1;
  isInPlace: 0 | 1;
}

export interface StepEnd {
  id: number;
  after: FileState;
  isInPlace?: boolean | 0 | 1;
  isMovedIn?: boolean | 0 | 1;
}

const COLUMNS = `id, root, created_at AS createdAt, kind, thread_id AS threadId, turn_id AS turnId, prompt, owner,
  is_watching AS isWatching, is_cut AS isCut, gap, undone_by AS undoneBy`;
const STEP_COLUMNS = "id, path, before, after, verdict, is_moved_in AS isMovedIn, is_in_place AS isInPlace";
const ADD_STEP = `INSERT INTO steps (checkpoint, path, before, after, started_at, ended_at, evidence, verdict, is_moved_in, is_in_place)
  VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`;
/** The steps of each path that the checkpoint and another have seen change at the same time. */
const CONTESTED = `SELECT id, checkpoint, path, before, after, started_at AS startedAt, ended_at AS endedAt, evidence, verdict FROM steps
  WHERE started_at > 0 AND ended_at IS NOT NULL AND path IN (
    SELECT own.path FROM steps AS own JOIN steps AS other ON other.path = own.path AND other.checkpoint != own.checkpoint
    WHERE own.checkpoint = ? AND other.started_at <= own.ended_at AND own.started_at <= other.ended_at
  ) ORDER BY path`;

export class Journal {
  readonly #database: DurableDatabase;

  constructor(database: DurableDatabase) {
    this.#database = database;
  }

  open({ root, kind, threadId, turnId, prompt }: NewCheckpoint): number {
    const sql =
      "INSERT INTO checkpoints (root, created_at, kind, thread_id, turn_id, prompt, owner) VALUES (?, ?, ?, ?, ?, ?, ?)";
    return Number(this.#database.run(sql, root, Date.now(), kind, threadId, turnId, prompt, OWNER).lastInsertRowid);
  }

  /** For the steps of a job that has outlasted its turn. The checkpoint keeps its place, unless it is undone. Gives its id. */
  reopen(id: number, checkpoint: NewCheckpoint): number {
    const { root, kind, threadId, turnId, prompt } = checkpoint;
    const sql = `INSERT INTO checkpoints (id, root, created_at, kind, thread_id, turn_id, prompt, owner) VALUES (?, ?, ?, ?, ?, ?, ?, ?)
      ON CONFLICT (id) DO UPDATE SET owner = excluded.owner WHERE undone_by IS NULL`;
    const { changes } = this.#database.run(sql, id, root, Date.now(), kind, threadId, turnId, prompt, OWNER);
    return changes > 0 ? id : this.open(checkpoint);
  }

  /** If its process dies from now on, the project is scanned for what it lacks. */
  watch(id: number): void {
    this.#database.run("UPDATE checkpoints SET is_watching = 1 WHERE id = ?", id);
  }

  markGap(id: number, reason: string): void {
    this.#database.run("UPDATE checkpoints SET gap = ? WHERE id = ?", reason, id);
  }

  /** Gives the steps' ids. */
  add(id: number, steps: NewStep[]): number[] {
    if (steps.length === 0) return [];
    return this.#database.write((database) => {
      const add = database.prepare(ADD_STEP);
      return steps.map((step) => {
        const { path, before, after, startedAt, endedAt, evidence, isMovedIn = false, isInPlace = false } = step;
        const flags = [Number(isMovedIn), Number(isInPlace)];
        return Number(
          add.run(id, path, before, after, startedAt, endedAt, evidence, verdictAlone(step), ...flags).lastInsertRowid,
        );
      });
    });
  }

  /** Completes steps that were added before their call ran. */
  finishSteps(steps: StepEnd[], evidence?: "uncertain"): void {
    if (steps.length === 0) return;
    this.#database.write((database) => {
      const finish =
        database.prepare(`UPDATE steps SET after = ?, is_in_place = ?, is_moved_in = ?, ended_at = iif(@evidence IS NULL, ?, started_at),
        evidence = coalesce(@evidence, evidence), verdict = iif(@evidence IS NULL, verdict, 'shared') WHERE id = ?`);
      for (const { id, after, isInPlace = false, isMovedIn = false } of steps)
        finish.run(after, Number(isInPlace), Number(isMovedIn), Date.now(), id, { evidence: evidence ?? null });
    });
  }

  /** A turn in which nothing changed is dropped. An undo stays, since only a redo gives its turns back. */
  close(id: number, isCut = false): void {
    this.#database.write(() => {
      this.#database.run("DELETE FROM steps WHERE checkpoint = ? AND before = after", id);
      this.#database.run(
        "UPDATE checkpoints SET owner = NULL, is_watching = 0, is_cut = ? WHERE id = ?",
        Number(isCut),
        id,
      );
      const isEmpty =
        "kind = 'turn' AND gap IS NULL AND NOT EXISTS (SELECT 1 FROM steps WHERE checkpoint = checkpoints.id)";
      if (this.#database.run(`DELETE FROM checkpoints WHERE id = ? AND ${isEmpty}`, id).changes === 0)
        this.#attribute(id);
    });
  }

  /** In the order in which they happened, without those that proved to be another turn's. */
  steps(ids: number[]): Step[] {
    const sql = `SELECT ${STEP_COLUMNS} FROM steps WHERE checkpoint IN (SELECT value FROM json_each(?)) AND verdict != 'other' ORDER BY id`;
    return ids.length > 0 ? this.#database.all<Step>(sql, JSON.stringify(ids)) : [];
  }

  unfinishedSteps(id: number): Step[] {
    return this.#database.all<Step>(`SELECT ${STEP_COLUMNS} FROM steps WHERE checkpoint = ? AND ended_at IS NULL`, id);
  }

  /** Whether another turn is running in the checkpoint's project, or has seen `path` change since the checkpoint began. */
  mayBeAnothers(id: number, path: string): boolean {
    const sql = `SELECT 1 FROM checkpoints AS own JOIN checkpoints AS other ON other.root = own.root AND other.id != own.id
      WHERE own.id = ? AND (other.owner IS NOT NULL
        OR other.id IN (SELECT checkpoint FROM steps WHERE path = ? AND ended_at >= own.created_at)) LIMIT 1`;
    return this.#database.all(sql, id, path).length > 0;
  }

  /** Oldest first. */
  inProject(root: string, { isUnfinished = false } = {}): Checkpoint[] {
    const sql = `SELECT ${COLUMNS} FROM checkpoints WHERE root = ? ${isUnfinished ? "AND owner IS NOT NULL" : ""} ORDER BY id`;
    return this.#database.exists ? this.#database.all<Checkpoint>(sql, root) : [];
  }

  /** Those of the turns whose checkpoints were pruned. */
  expired(turnIds: string[]): string[] {
    const sql = "SELECT turn_id AS id FROM expired WHERE turn_id IN (SELECT value FROM json_each(?))";
    return this.#database.exists
      ? this.#database.all<{ id: string }>(sql, JSON.stringify(turnIds)).map(({ id }) => id)
      : [];
  }

  markUndone(ids: number[], undoId: number): void {
    this.#database.run(
      "UPDATE checkpoints SET undone_by = ? WHERE id IN (SELECT value FROM json_each(?))",
      undoId,
      JSON.stringify(ids),
    );
  }

  /** Changes how `path` was found by the first of the turns that `undoId` undid. */
  replaceBefore(undoId: number, path: string, before: FileState): void {
    const first = `SELECT min(steps.id) FROM checkpoints JOIN steps ON checkpoint = checkpoints.id
      WHERE undone_by = ? AND path = ? AND verdict != 'other'`;
    this.#database.run(`UPDATE steps SET before = ? WHERE id = (${first})`, before, undoId, path);
  }

  /** The turns that it undid count as done again. */
  dropUndo(undoId: number): void {
    this.#database.write(() => {
      this.#database.run("UPDATE checkpoints SET undone_by = NULL WHERE undone_by = ?", undoId);
      this.#database.run("DELETE FROM checkpoints WHERE id = ?", undoId);
    });
  }

  forgetThread(threadId: string): void {
    for (const table of this.#database.exists ? ["checkpoints", "expired", "notes", "rewinds"] : [])
      this.#database.run(`DELETE FROM ${table} WHERE thread_id = ?`, threadId);
  }

  /** Verdicts are stored, so that they hold after one of the checkpoints is pruned. The turn that ends last decides. */
  #attribute(id: number): void {
    type Row = ObservedChange & Pick<Step, "id" | "path" | "verdict">;
    const byPath = new Map<string, Row[]>();
    for (const row of this.#database.all<Row>(CONTESTED, id))
      byPath.set(row.path, byPath.get(row.path)?.concat(row) ?? [row]);
    for (const rows of byPath.values()) {
      const since = Math.min(...rows.filter(({ checkpoint }) => checkpoint === id).map(({ startedAt }) => startedAt));
      for (const row of rows.filter(({ endedAt }) => endedAt >= since)) {
        const verdict = verdictOn(row, rows);
        if (verdict !== row.verdict) this.#database.run("UPDATE steps SET verdict = ? WHERE id = ?", verdict, row.id);
      }
    }
  }
}

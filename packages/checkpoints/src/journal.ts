// The checkpoints, and the changes in each.
import { hostname } from "node:os";
import { errorCode } from "@codex/protocol";
import type { DurableDatabase } from "@codex/state";
import type { FileState } from "./file-state.ts";
import type { Change } from "./scan.ts";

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
  /** Its process died, so its changes cannot be told from later ones. */
  isCut: 0 | 1;
  /** Why what commands changed is missing from it. */
  gap: string | null;
  undoneBy: number | null;
}

export type NewCheckpoint = Pick<Checkpoint, "root" | "kind" | "threadId" | "turnId" | "prompt">;

const COLUMNS = `id, root, created_at AS createdAt, kind, thread_id AS threadId, turn_id AS turnId, prompt, owner,
  is_cut AS isCut, gap, undone_by AS undoneBy`;

/** A path keeps the state in which its checkpoint first found it. */
const ADD_CHANGE = `INSERT INTO changes (checkpoint, path, before, after, is_moved_in) VALUES (?, ?, ?, ?, ?)
  ON CONFLICT DO UPDATE SET after = excluded.after, is_moved_in = is_moved_in OR excluded.is_moved_in`;

/** One on another machine counts as dead, which only makes an undo ask first. */
export function isAlive(owner: string): boolean {
  const [pid = "", host] = owner.split("@");
  try {
    return host === hostname() && Number(pid) > 0 && process.kill(Number(pid), 0);
  } catch (error) {
    return errorCode(error) === "EPERM";
  }
}

export class Journal {
  readonly #database: DurableDatabase;

  constructor(database: DurableDatabase) {
    this.#database = database;
  }

  open({ root, kind, threadId, turnId, prompt }: NewCheckpoint): number {
    const sql =
      "INSERT INTO checkpoints (root, created_at, kind, thread_id, turn_id, prompt, owner) VALUES (?, ?, ?, ?, ?, ?, ?)";
    return Number(
      this.#database.run(sql, root, Date.now(), kind, threadId, turnId, prompt, `${process.pid}@${hostname()}`)
        .lastInsertRowid,
    );
  }

  /** From now on, what any scan of its project finds is added to it. */
  watch(id: number): void {
    this.#database.run("UPDATE checkpoints SET is_watching = 1 WHERE id = ?", id);
  }

  watchers(root: string): number[] {
    const sql = "SELECT id FROM checkpoints WHERE root = ? AND is_watching";
    return this.#database.all<{ id: number }>(sql, root).map(({ id }) => id);
  }

  /** When the oldest of them began. 0 if there is none. */
  watchedSince(root: string): number {
    const sql = "SELECT min(created_at) AS since FROM checkpoints WHERE root = ? AND is_watching";
    return this.#database.all<{ since: number | null }>(sql, root)[0]?.since ?? 0;
  }

  markGap(id: number, reason: string): void {
    this.#database.run("UPDATE checkpoints SET gap = ? WHERE id = ?", reason, id);
  }

  add(id: number, changes: Change[]): void {
    if (changes.length === 0) return;
    this.#database.write((database) => {
      const add = database.prepare(ADD_CHANGE);
      for (const { path, before, after, isMovedIn } of changes) add.run(id, path, before, after, isMovedIn ? 1 : 0);
    });
  }

  markMixed(id: number, path: string): void {
    this.#database.run("UPDATE changes SET is_mixed = 1 WHERE checkpoint = ? AND path = ?", id, path);
  }

  /** A turn in which nothing changed is dropped. An undo stays, since only a redo gives its turns back. */
  close(id: number, isCut = false): void {
    this.#database.write(() => {
      this.#database.run("DELETE FROM changes WHERE checkpoint = ? AND before = after", id);
      this.#database.run(
        "UPDATE checkpoints SET owner = NULL, is_watching = 0, is_cut = ? WHERE id = ?",
        Number(isCut),
        id,
      );
      const isEmpty = "kind = 'turn' AND gap IS NULL AND NOT EXISTS (SELECT 1 FROM changes WHERE checkpoint = id)";
      this.#database.run(`DELETE FROM checkpoints WHERE id = ? AND ${isEmpty}`, id);
    });
  }

  changes(id: number): Change[] {
    const sql = `SELECT path, before, after, is_moved_in AS movedIn, is_mixed AS mixed FROM changes
      WHERE checkpoint = ? ORDER BY path`;
    const rows = this.#database.all<Change & { movedIn: 0 | 1; mixed: 0 | 1 }>(sql, id);
    return rows.map(({ movedIn, mixed, ...change }) => ({ ...change, isMovedIn: movedIn === 1, isMixed: mixed === 1 }));
  }

  /** Oldest first. */
  inProject(root: string): Checkpoint[] {
    if (!this.#database.exists) return [];
    return this.#database.all<Checkpoint>(`SELECT ${COLUMNS} FROM checkpoints WHERE root = ? ORDER BY id`, root);
  }

  unfinished(root: string): Checkpoint[] {
    return this.#database.all<Checkpoint>(
      `SELECT ${COLUMNS} FROM checkpoints WHERE root = ? AND owner IS NOT NULL`,
      root,
    );
  }

  markUndone(ids: number[], undoId: number): void {
    this.#database.write(() => {
      for (const id of ids) this.#database.run("UPDATE checkpoints SET undone_by = ? WHERE id = ?", undoId, id);
    });
  }

  /** Changes how `path` was found by the first of the turns that `undoId` undid. */
  replaceBefore(undoId: number, path: string, before: FileState): void {
    const first = "SELECT min(id) FROM checkpoints JOIN changes ON checkpoint = id WHERE undone_by = ? AND path = ?";
    const sql = `UPDATE changes SET before = ? WHERE path = ? AND checkpoint = (${first})`;
    this.#database.run(sql, before, path, undoId, path);
  }

  /** The turns that it undid count as done again. */
  dropUndo(undoId: number): void {
    this.#database.write(() => {
      this.#database.run("UPDATE checkpoints SET undone_by = NULL WHERE undone_by = ?", undoId);
      this.#database.run("DELETE FROM checkpoints WHERE id = ?", undoId);
    });
  }

  forgetThread(threadId: string): void {
    if (this.#database.exists) this.#database.run("DELETE FROM checkpoints WHERE thread_id = ?", threadId);
  }

  /** For the thread's model, whichever process runs its next turn. */
  leaveNote(threadId: string, text: string): void {
    this.#database.run("INSERT INTO notes VALUES (?, ?, ?)", threadId, Date.now(), text);
  }

  takeNotes(threadId: string): string[] {
    if (!this.#database.exists) return [];
    const notes = this.#database.all<{ text: string }>(
      "SELECT text FROM notes WHERE thread_id = ? ORDER BY rowid",
      threadId,
    );
    if (notes.length > 0) this.#database.run("DELETE FROM notes WHERE thread_id = ?", threadId);
    return notes.map(({ text }) => text);
  }
}

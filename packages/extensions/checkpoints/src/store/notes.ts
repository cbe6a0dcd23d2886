import type { DurableDatabase } from "@codex/state";

/** The turns of a conversation that was cut short, in a copy or in place. */
export interface Rewind {
  kept: string[];
  dropped: string[];
}

/** What a thread's model is to be told, by whichever process runs its next turn. */
export class Notes {
  readonly #database: DurableDatabase;

  constructor(database: DurableDatabase) {
    this.#database = database;
  }

  leave(threadId: string, text: string): void {
    this.#database.run("INSERT INTO notes VALUES (?, ?, ?)", threadId, Date.now(), text);
  }

  /** Which files then differ is worked out at the next turn, since the user may yet undo them. */
  leaveRewind(threadId: string, rewind: Rewind): void {
    this.#database.run("INSERT INTO rewinds VALUES (?, ?, ?)", threadId, Date.now(), JSON.stringify(rewind));
  }

  take(threadId: string): string[] {
    return this.#take("notes", threadId);
  }

  takeRewinds(threadId: string): Rewind[] {
    return this.#take("rewinds", threadId).map((text) => JSON.parse(text) as Rewind);
  }

  #take(table: string, threadId: string): string[] {
    if (!this.#database.exists) return [];
    const rows = this.#database.all<{ text: string }>(
      `SELECT text FROM ${table} WHERE thread_id = ? ORDER BY rowid`,
      threadId,
    );
    if (rows.length > 0) this.#database.run(`DELETE FROM ${table} WHERE thread_id = ?`, threadId);
    return rows.map(({ text }) => text);
  }
}

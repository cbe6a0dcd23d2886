// Messages that wait for their thread to be idle.
import { join } from "node:path";
import { parseJson, QueuedSubmission, UserError } from "@codex/protocol";
import { DurableDatabase } from "./durable-database.ts";

const MAX_WAITING = 100;

const MIGRATIONS = ["CREATE TABLE queues (thread_id TEXT PRIMARY KEY, submissions TEXT NOT NULL);"];

export class MessageQueue {
  readonly #database: DurableDatabase;

  constructor(codexHome: string) {
    this.#database = new DurableDatabase(join(codexHome, "agent_queue.sqlite"), MIGRATIONS);
  }

  threadIds(): string[] {
    return this.#database.select<{ thread_id: string }>("SELECT thread_id FROM queues").map((row) => row.thread_id);
  }

  of(threadId: string): QueuedSubmission[] {
    const [row] = this.#database.select<{ submissions: string }>("SELECT * FROM queues WHERE thread_id = ?", threadId);
    return row ? QueuedSubmission().array().parse(parseJson(row.submissions)) : [];
  }

  /** No other process can change the queue between the read and the write. */
  change(threadId: string, edit: (waiting: QueuedSubmission[]) => QueuedSubmission[]): void {
    this.#database.write(() => {
      const waiting = edit(this.of(threadId));
      if (waiting.length > MAX_WAITING) {
        throw new UserError(`${MAX_WAITING} messages are waiting for this thread. Let it answer some first.`);
      }
      if (waiting.length === 0) this.forget(threadId);
      else this.#database.run("REPLACE INTO queues VALUES (?, ?)", threadId, JSON.stringify(waiting));
    });
  }

  forget(threadId: string): void {
    if (this.#database.exists) this.#database.run("DELETE FROM queues WHERE thread_id = ?", threadId);
  }

  close(): void {
    this.#database.close();
  }
}

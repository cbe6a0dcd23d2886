import { join } from "node:path";
import { ExpendableDatabase } from "./database.ts";

const MAX_ROWS = 5000;
const MAX_MESSAGE_LENGTH = 2000;
const FLUSH_DELAY_MS = 2000;

const SCHEMA = `CREATE TABLE IF NOT EXISTS logs (
  id INTEGER PRIMARY KEY, time TEXT NOT NULL, level TEXT NOT NULL, thread_id TEXT, message TEXT NOT NULL
)`;

export type LogLevel = "info" | "warn" | "error";
type Row = [time: string, level: LogLevel, threadId: string | null, message: string];

/** Diagnostics in SQLite. It writes in batches and keeps only the newest rows, so the file's size has a cap. */
export class Log {
  readonly #database: ExpendableDatabase;
  #pending: Row[] = [];
  #timer: NodeJS.Timeout | undefined;

  constructor(codexHome: string) {
    this.#database = new ExpendableDatabase(join(codexHome, "agent_logs_1.sqlite"), SCHEMA);
  }

  write(level: LogLevel, threadId: string | null, message: string): void {
    this.#pending.push([new Date().toISOString(), level, threadId, message.slice(0, MAX_MESSAGE_LENGTH)]);
    this.#timer ??= setTimeout(() => this.flush(), FLUSH_DELAY_MS).unref();
  }

  close(): void {
    this.flush();
    this.#database.close();
  }

  flush(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const rows = this.#pending.splice(0).slice(-MAX_ROWS);
    if (rows.length === 0) return;
    try {
      this.#database.use((database) => {
        const insert = database.prepare("INSERT INTO logs (time, level, thread_id, message) VALUES (?, ?, ?, ?)");
        const prune = database.prepare("DELETE FROM logs WHERE id <= (SELECT max(id) FROM logs) - ?");
        database.transaction(() => {
          for (const row of rows) insert.run(row);
          prune.run(MAX_ROWS);
        })();
      });
    } catch {
      // SQLite itself does not load. Storing a thread reports that; a log is not worth failing for.
    }
  }
}

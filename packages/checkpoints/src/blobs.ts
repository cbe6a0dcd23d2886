import { UserError } from "@codex/protocol";
import type { DurableDatabase } from "@codex/state";

/** Other processes wait while a batch is written. */
const BATCH = { count: 2000, bytes: 16 * 1024 * 1024 };

const PUT = "INSERT INTO blobs VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET stored_at = excluded.stored_at";

/** File contents by hash, shared by all projects. */
export class Blobs {
  readonly #database: DurableDatabase;
  readonly #pending = new Map<string, Buffer>();
  #pendingBytes = 0;

  constructor(database: DurableDatabase) {
    this.#database = database;
  }

  /** Call `flush` before storing anything that names `hash`. */
  keep(hash: string, bytes: Buffer): void {
    this.#pending.set(hash, bytes);
    this.#pendingBytes += bytes.length;
    if (this.#pending.size >= BATCH.count || this.#pendingBytes >= BATCH.bytes) this.flush();
  }

  flush(): void {
    if (this.#pending.size === 0) return;
    this.#database.write((database) => {
      const put = database.prepare(PUT);
      for (const [hash, bytes] of this.#pending) put.run(hash, Date.now(), bytes);
    });
    this.#pending.clear();
    this.#pendingBytes = 0;
  }

  get(hash: string): Buffer {
    const content =
      this.#pending.get(hash) ??
      this.#database.read((database) => database.prepare("SELECT content FROM blobs WHERE hash = ?").pluck().get(hash));
    if (!Buffer.isBuffer(content)) throw new UserError("its earlier content is no longer stored");
    return content;
  }
}

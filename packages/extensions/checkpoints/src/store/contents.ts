import { readFileSync } from "node:fs";
import type { DurableDatabase } from "@codex/state";
import type { ContentId } from "../file-state.ts";
import type { LargeFiles } from "./large-files.ts";

/** Other processes wait while a batch is written. */
const BATCH = { count: 1000, bytes: 4 * 1024 * 1024 };
const MAX_ROW_BYTES = 16 * 1024 * 1024;

/** File contents by id, shared by all projects. */
export class Contents {
  readonly large: LargeFiles;
  readonly #database: DurableDatabase;
  readonly #pending = new Map<ContentId, Buffer>();
  #pendingBytes = 0;

  constructor(database: DurableDatabase, large: LargeFiles) {
    this.#database = database;
    this.large = large;
  }

  /** Call `flush` before storing anything that names `id`. */
  keep(id: ContentId, bytes: Buffer): void {
    if (bytes.length > MAX_ROW_BYTES) return this.large.write(id, bytes);
    this.#pending.set(id, bytes);
    this.#pendingBytes += bytes.length;
    if (this.#pending.size >= BATCH.count || this.#pendingBytes >= BATCH.bytes) this.flush();
  }

  flush(): void {
    if (this.#pending.size === 0) return;
    this.#database.write((database) => {
      const touch = database.prepare("UPDATE contents SET used_at = ? WHERE id = ?");
      const put = database.prepare("INSERT INTO contents VALUES (?, ?, ?)");
      for (const [id, bytes] of this.#pending)
        if (touch.run(Date.now(), id).changes === 0) put.run(id, Date.now(), bytes);
    });
    this.#pending.clear();
    this.#pendingBytes = 0;
  }

  has(id: ContentId): boolean {
    return (
      this.#pending.has(id) ||
      this.#database.all("SELECT 1 FROM contents WHERE id = ?", id).length > 0 ||
      this.large.has(id)
    );
  }

  /** Null if it is not stored. */
  get(id: ContentId): Buffer | null {
    const [row] = this.#database.all<{ bytes: Buffer }>("SELECT bytes FROM contents WHERE id = ?", id);
    return this.#pending.get(id) ?? row?.bytes ?? (this.large.has(id) ? readFileSync(this.large.pathOf(id)) : null);
  }

  /** The id that a large file had before an undo copied it back. */
  originalId(id: ContentId): ContentId {
    if (!this.#database.exists) return id;
    return this.#database.all<{ original: string }>("SELECT original FROM aliases WHERE id = ?", id)[0]?.original ?? id;
  }

  addAlias(id: ContentId, original: ContentId): void {
    if (id !== original) this.#database.run("INSERT OR REPLACE INTO aliases VALUES (?, ?)", id, original);
  }
}

import type { DurableDatabase } from "@codex/state";
import { contentOf } from "../file-state.ts";
import type { Entry } from "../scan/tree.ts";

/** Other processes wait while this many rows are written. */
const BATCH_ROWS = 5000;

type Row = [path: string, time: number | null, inode: number, state: string, isCopied: number];

/** What each project held at its last scan, but for the files that agree with Git's index. It saves a new process reading them. */
export class Listing {
  readonly #database: DurableDatabase;

  constructor(database: DurableDatabase) {
    this.#database = database;
  }

  load(root: string): Map<string, Entry> {
    const sql = "SELECT path, time, inode, state, is_copied FROM files WHERE root = ?";
    const rows = this.#database.exists
      ? this.#database.read((database) => database.prepare<[string], Row>(sql).raw().all(root))
      : [];
    return new Map(
      rows.map(([path, time, inode, state, isCopied]) => [path, { time, inode, state, isCopied: isCopied === 1 }]),
    );
  }

  /** Each tracked file that has not changed since this time is in the listing if it has mixed line endings. */
  lineEndingsCheckedAt(root: string): number {
    const sql = "SELECT line_endings_checked_at AS time FROM projects WHERE root = ?";
    return (this.#database.exists ? this.#database.all<{ time: number }>(sql, root)[0]?.time : 0) ?? 0;
  }

  noteLineEndingsChecked(root: string, time: number): void {
    this.#database.run("UPDATE projects SET line_endings_checked_at = ? WHERE root = ?", time, root);
  }

  /** Empties `changed`. With `forgetFolders`, the next process measures each folder again. */
  save(
    root: string,
    changed: Map<string, Entry | null>,
    { isFirst, forgetFolders }: { isFirst: boolean; forgetFolders: boolean },
  ): void {
    if (changed.size === 0 && !isFirst) return;
    const rows = [...changed];
    do {
      const batch = rows.splice(0, BATCH_ROWS);
      this.#database.write((database) => {
        const now = Date.now();
        database
          .prepare(
            "INSERT INTO projects (root, used_at) VALUES (?, ?) ON CONFLICT DO UPDATE SET used_at = excluded.used_at",
          )
          .run(root, now);
        const remove = database
          .prepare<[string, string], string>("DELETE FROM files WHERE root = ? AND path = ? RETURNING state")
          .pluck();
        const put = database.prepare("INSERT INTO files VALUES (?, ?, ?, ?, ?, ?)");
        const touch = database.prepare("UPDATE contents SET used_at = ? WHERE id = ?");
        for (const [path, entry] of batch) {
          const oldId = contentOf(remove.get(root, path) ?? "");
          // Another process may not have seen this change yet, and will then need the old content.
          if (oldId && oldId !== contentOf(entry?.state ?? "")) touch.run(now, oldId);
          if (entry) put.run(root, path, entry.time, entry.inode, entry.state, Number(entry.isCopied));
        }
      });
    } while (rows.length > 0);
    changed.clear();
    if (forgetFolders) this.#database.run("DELETE FROM files WHERE root = ? AND state LIKE 'folder %'", root);
  }
}

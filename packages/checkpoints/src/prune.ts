import type { DurableDatabase } from "@codex/state";

export interface Retention {
  maxAgeMs: number;
  maxBytes: number;
}

const HOUR_MS = 3_600_000;

/** A content's hash is the last 43 characters of a file's state. */
export const DELETE_UNUSED_BLOBS = `DELETE FROM blobs WHERE hash NOT IN (
    SELECT substr(before, -43) FROM changes UNION SELECT substr(after, -43) FROM changes
    UNION SELECT substr(entry.value ->> 2, -43) FROM listings, json_each(listings.entries) AS entry
  )`;

const IS_IDLE = "root NOT IN (SELECT root FROM checkpoints WHERE owner IS NOT NULL AND created_at > ?)";

function usedBytes(database: DurableDatabase): number {
  const sql =
    "SELECT (page_count - freelist_count) * page_size AS bytes FROM pragma_page_count, pragma_freelist_count, pragma_page_size";
  return database.all<{ bytes: number }>(sql)[0]?.bytes ?? 0;
}

/** Never the newest checkpoint, nor the listing of a project in which a turn is running. */
function forgetBefore(database: DurableDatabase, time: number, now: number): void {
  const dayAgo = now - 24 * HOUR_MS;
  const isOld = "created_at < ? AND id < (SELECT max(id) FROM checkpoints) AND (owner IS NULL OR created_at < ?)";
  database.run(`DELETE FROM checkpoints WHERE ${isOld}`, time, dayAgo);
  database.run(`DELETE FROM projects WHERE used_at < ? AND ${IS_IDLE}`, time, dayAgo);
  // A scan stores contents before the listing that names them.
  database.run(`${DELETE_UNUSED_BLOBS} AND stored_at < ?`, now - HOUR_MS);
}

/** Forgets what is too old, then ever younger things until the store fits. It works at most once an hour. */
export function prune(database: DurableDatabase, { maxAgeMs, maxBytes }: Retention, now = Date.now()): void {
  const [last] = database.all<{ done_at: number }>("SELECT done_at FROM upkeep WHERE task = 'prune'");
  if (last && now - last.done_at < HOUR_MS) return;
  database.run("INSERT OR REPLACE INTO upkeep VALUES ('prune', ?)", now);
  if (!last) return;
  database.run("DELETE FROM notes WHERE created_at < ?", now - maxAgeMs);
  forgetBefore(database, now - maxAgeMs, now);
  for (let age = maxAgeMs / 2; age > HOUR_MS && usedBytes(database) > maxBytes; age /= 2)
    forgetBefore(database, now - age, now);
}

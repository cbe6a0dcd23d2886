// Forgets old checkpoints, and gives their room back to the disk.
import type { DurableDatabase } from "@codex/state";
import { type ContentId, contentOf, sizeOf } from "../file-state.ts";
import type { LargeFiles } from "./large-files.ts";

export interface Retention {
  maxAgeMs: number;
  maxBytes: number;
}

const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;
/** Other processes wait while this many contents are removed. */
const BATCH_ROWS = 200;
const FULL_AUTO_VACUUM = 1;

/** A checkpoint, or with no id a project's listing. */
interface Holder {
  id: number | null;
  root: string;
  usedAt: number;
  contents: Set<ContentId>;
}

export function holdersOf(database: DurableDatabase): Holder[] {
  const holders = new Map<number | string, Holder>();
  const sql = `SELECT id, root, iif(owner IS NULL, created_at, created_at + ${DAY_MS}) AS usedAt FROM checkpoints
    UNION ALL SELECT NULL, root, used_at FROM projects ORDER BY usedAt`;
  for (const row of database.all<Omit<Holder, "contents">>(sql))
    holders.set(row.id ?? row.root, { ...row, contents: new Set() });
  const states = `SELECT checkpoint, before FROM steps UNION ALL SELECT checkpoint, after FROM steps UNION ALL SELECT root, state FROM files WHERE is_copied OR state GLOB 'file * L*'`;
  database.read((connection) => {
    for (const [key, state] of connection.prepare<[], [number | string, string]>(states).raw().iterate()) {
      const id = contentOf(state);
      if (id) holders.get(key)?.contents.add(id);
    }
  });
  return [...holders.values()];
}

function forget(database: DurableDatabase, { id, root }: Holder): void {
  database.write(() => {
    if (id === null) return database.run("DELETE FROM projects WHERE root = ?", root);
    database.run(
      "INSERT OR IGNORE INTO expired SELECT turn_id, thread_id FROM checkpoints WHERE id = ? AND kind = 'turn' AND undone_by IS NULL",
      id,
    );
    return database.run("DELETE FROM checkpoints WHERE id = ?", id);
  });
}

/**
 * The holders to forget so that the store fits. The largest project loses its oldest first. A project within an equal share of
 * the store loses nothing. Checkpoints stay for at least an hour, and each project's last one for a day.
 */
function overLimit(holders: Holder[], stored: Set<ContentId>, maxBytes: number, now: number): Holder[] {
  const projects = [...new Set(holders.map(({ root }) => root))].map((root) => {
    const own = holders.filter((holder) => holder.root === root);
    const last = own.findLast(({ id }) => id !== null);
    // A content is charged to its newest holder, since it is deleted only when that holder is.
    const seen = new Set<ContentId>();
    const sizes = new Map(
      own
        .toReversed()
        .map((holder) => [
          holder,
          [...holder.contents].reduce(
            (sum, id) => (stored.has(id) && !seen.has(id) && seen.add(id) ? sum + sizeOf(id) : sum),
            0,
          ),
        ]),
    );
    const spare = own.filter((holder) => now - holder.usedAt > (holder === last ? DAY_MS : HOUR_MS));
    return { spare, sizes, bytes: [...sizes.values()].reduce((sum, size) => sum + size, 0) };
  });
  const chosen: Holder[] = [];
  while (projects.reduce((sum, { bytes }) => sum + bytes, 0) > maxBytes) {
    const [largest] = projects
      .filter(({ spare, bytes }) => spare.length > 0 && bytes > maxBytes / projects.length)
      .toSorted((a, b) => b.bytes - a.bytes);
    const oldest = largest?.spare.shift();
    if (!largest || !oldest) break;
    largest.bytes -= largest.sizes.get(oldest) ?? 0;
    chosen.push(oldest);
  }
  return chosen;
}

export function removeContents(
  database: DurableDatabase,
  large: LargeFiles,
  ids: ContentId[],
  unusedSince = Infinity,
): void {
  for (let start = 0; start < ids.length; start += BATCH_ROWS) {
    const batch = JSON.stringify(ids.slice(start, start + BATCH_ROWS));
    database.run(
      "DELETE FROM contents WHERE id IN (SELECT value FROM json_each(?)) AND used_at < ?",
      batch,
      unusedSince,
    );
  }
  const storedAt = large.list();
  for (const id of ids) if ((storedAt.get(id) ?? Infinity) < unusedSince) large.remove(id);
}

/** Does nothing if it has run within the last hour. */
export function prune(
  database: DurableDatabase,
  large: LargeFiles,
  { maxAgeMs, maxBytes }: Retention,
  now = Date.now(),
): void {
  const [last] = database.all<{ done_at: number }>("SELECT done_at FROM upkeep WHERE task = 'prune'");
  if (last && now - last.done_at < HOUR_MS) return;
  database.run("INSERT OR REPLACE INTO upkeep VALUES ('prune', ?)", now);
  if (!last) return;
  for (const table of ["notes", "rewinds"]) database.run(`DELETE FROM ${table} WHERE created_at < ?`, now - maxAgeMs);
  const stored = new Set([
    ...database.all<{ id: string }>("SELECT id FROM contents").map(({ id }) => id),
    ...large.list().keys(),
  ]);
  const holders = holdersOf(database);
  const recent = holders.filter(({ usedAt }) => now - usedAt <= Math.max(maxAgeMs, HOUR_MS));
  const evicted = new Set(overLimit(recent, stored, maxBytes, now));
  const kept = new Set(recent.filter((holder) => !evicted.has(holder)));
  for (const holder of holders) if (!kept.has(holder)) forget(database, holder);
  const used = new Set([...kept].flatMap(({ contents }) => [...contents]));
  // A scan stores contents before the steps and the listing that name them.
  removeContents(
    database,
    large,
    [...stored].filter((id) => !used.has(id)),
    now - HOUR_MS,
  );
  database.read((connection) => {
    // A store keeps its free pages until it has been rebuilt in this mode.
    if (connection.pragma("auto_vacuum", { simple: true }) !== FULL_AUTO_VACUUM)
      connection.exec("PRAGMA auto_vacuum = FULL; VACUUM");
  });
}

// From version 3 to 4: a path's change becomes a step, contents get Git's hashes, and states get an owner.
import type { Database } from "@codex/host";
import { idOfBytes } from "../file-state.ts";

const TABLES = `
  ALTER TABLE projects DROP generation;
  ALTER TABLE projects ADD line_endings_checked_at INTEGER NOT NULL DEFAULT 0;
  CREATE TABLE contents (id TEXT PRIMARY KEY, used_at INTEGER NOT NULL, bytes BLOB NOT NULL);
  CREATE TABLE aliases (id TEXT PRIMARY KEY, original TEXT NOT NULL) WITHOUT ROWID;
  CREATE TABLE files (
    root TEXT NOT NULL REFERENCES projects ON DELETE CASCADE, path TEXT NOT NULL, time REAL, inode INTEGER NOT NULL,
    state TEXT NOT NULL, is_copied INTEGER NOT NULL, PRIMARY KEY (root, path)
  ) WITHOUT ROWID;
  CREATE TABLE steps (
    id INTEGER PRIMARY KEY, checkpoint INTEGER NOT NULL REFERENCES checkpoints ON DELETE CASCADE, path TEXT NOT NULL,
    before TEXT NOT NULL, after TEXT NOT NULL, started_at INTEGER NOT NULL, ended_at INTEGER, evidence TEXT NOT NULL,
    verdict TEXT NOT NULL, is_moved_in INTEGER NOT NULL, is_in_place INTEGER NOT NULL
  );
  CREATE INDEX steps_by_checkpoint ON steps (checkpoint);
  CREATE INDEX steps_by_path ON steps (path);
  CREATE TABLE expired (turn_id TEXT PRIMARY KEY, thread_id TEXT NOT NULL) WITHOUT ROWID;
  CREATE TABLE rewinds (thread_id TEXT NOT NULL, created_at INTEGER NOT NULL, text TEXT NOT NULL);`;

/** A listing is needed only to complete a turn that was killed. The next scan makes the others anew. */
const ROWS = `
  INSERT INTO steps (checkpoint, path, before, after, started_at, ended_at, evidence, verdict, is_moved_in, is_in_place)
    SELECT checkpoint, path, new_state(before), new_state(after), 0, iif(owner IS NULL OR (kind = 'turn' AND before != after), 0, NULL),
      'seen', iif(is_mixed OR is_cut OR owner IS NOT NULL, 'shared', 'own'), is_moved_in, 0
    FROM changes JOIN checkpoints ON id = checkpoint ORDER BY checkpoint, path;
  INSERT INTO files
    SELECT listings.root, rtrim(listings.root, '/') || '/' || folder || (entry.value ->> 0), NULL, 0, new_state(entry.value ->> 2), 1
    FROM listings, json_each(entries) AS entry WHERE listings.root IN (SELECT root FROM checkpoints WHERE is_watching);
  INSERT OR IGNORE INTO contents SELECT content_id(content), stored_at, content FROM blobs WHERE is_wanted(hash);
  DROP TABLE changes;
  DROP TABLE listings;
  DROP TABLE blobs;`;

const USED_HASHES = `SELECT hash, content FROM blobs WHERE hash IN (
    SELECT substr(before, -43) FROM changes UNION SELECT substr(after, -43) FROM changes
    UNION SELECT substr(entry.value ->> 2, -43) FROM listings, json_each(entries) AS entry
      WHERE listings.root IN (SELECT root FROM checkpoints WHERE is_watching)
  )`;

export function migrateToSteps(database: Database): void {
  const ids = new Map<string, string>();
  for (const { hash, content } of database.prepare<[], { hash: string; content: Buffer }>(USED_HASHES).iterate())
    ids.set(hash, idOfBytes(content));
  database.function("content_id", (content: Buffer) => idOfBytes(content));
  database.function("is_wanted", (hash: string) => Number(ids.has(hash)));
  database.function("new_state", (state: string) => {
    const [kind, mode, hash = ""] = state.split(" ");
    if (kind === "link") return `link 777 ? ${state.slice("link ".length)}`;
    if (kind === "folder") return `folder ${mode} ?`;
    return kind === "file" ? `file ${mode} ? ${ids.get(hash) ?? `${hash}.0`}` : state;
  });
  database.exec(TABLES + ROWS);
}

import { join } from "node:path";
import { DurableDatabase } from "@codex/state";
import { migrateToSteps } from "./migrate-to-steps.ts";

const MIGRATIONS = [
  `CREATE TABLE blobs (hash TEXT PRIMARY KEY, stored_at INTEGER NOT NULL, content BLOB NOT NULL);
   CREATE TABLE projects (root TEXT PRIMARY KEY, generation TEXT NOT NULL, used_at INTEGER NOT NULL);
   CREATE TABLE listings (
     root TEXT NOT NULL REFERENCES projects ON DELETE CASCADE, folder TEXT NOT NULL, entries TEXT NOT NULL,
     PRIMARY KEY (root, folder)
   );
   CREATE TABLE checkpoints (
     id INTEGER PRIMARY KEY AUTOINCREMENT, root TEXT NOT NULL, created_at INTEGER NOT NULL,
     kind TEXT NOT NULL, thread_id TEXT NOT NULL, turn_id TEXT NOT NULL, prompt TEXT NOT NULL,
     owner TEXT, is_watching INTEGER NOT NULL DEFAULT 0, is_cut INTEGER NOT NULL DEFAULT 0, gap TEXT,
     undone_by INTEGER
   );
   CREATE INDEX checkpoints_by_root ON checkpoints (root, id);
   CREATE TABLE changes (
     checkpoint INTEGER NOT NULL REFERENCES checkpoints ON DELETE CASCADE, path TEXT NOT NULL,
     before TEXT NOT NULL, after TEXT NOT NULL,
     PRIMARY KEY (checkpoint, path)
   );
   CREATE TABLE notes (thread_id TEXT NOT NULL, created_at INTEGER NOT NULL, text TEXT NOT NULL);
   CREATE TABLE upkeep (task TEXT PRIMARY KEY, done_at INTEGER NOT NULL);`,
  "ALTER TABLE changes ADD is_moved_in INTEGER NOT NULL DEFAULT 0",
  "ALTER TABLE changes ADD is_mixed INTEGER NOT NULL DEFAULT 0",
  migrateToSteps,
];

/** Like a rollout, it survives the program's death but is not flushed against a power cut, which would slow each step. */
export function checkpointDatabase(codexHome: string): DurableDatabase {
  return new DurableDatabase(join(codexHome, "agent_checkpoints.sqlite"), MIGRATIONS, "synchronous = OFF");
}

PRAGMA user_version = 1;
CREATE TABLE blobs (hash TEXT PRIMARY KEY, stored_at INTEGER NOT NULL, content BLOB NOT NULL);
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
CREATE TABLE upkeep (task TEXT PRIMARY KEY, done_at INTEGER NOT NULL);
INSERT INTO blobs VALUES ('AdCdGcITmkauv7V3eA0SPXOW6XIBvH6tIQouv_gjne4', {{NOW}}, X'6f6c640a');
INSERT INTO blobs VALUES ('eqelNZFz0Ftjz9aC48OEh_PLT38dYGWf5Z-rFQWXfUw', {{NOW}}, X'6e65770a');
INSERT INTO projects VALUES ('{{ROOT}}/project', '1fac2c2b-d12a-40da-a8d9-a65d9eab87fc', {{NOW}});
INSERT INTO listings VALUES ('{{ROOT}}/project', '', '[["a.txt","57542820816868:3367313:4","file 644 eqelNZFz0Ftjz9aC48OEh_PLT38dYGWf5Z-rFQWXfUw"]]');
INSERT INTO checkpoints VALUES (1, '{{ROOT}}/project', {{NOW}}, 'turn', '01a2addb-269a-7233-b710-49bf8f35631d', '01a2addb-26ba-7748-9ccf-c568b1090319', 'Change a.txt', NULL, 0, 0, NULL, NULL);
INSERT INTO changes VALUES (1, '{{ROOT}}/project/a.txt', 'file 644 AdCdGcITmkauv7V3eA0SPXOW6XIBvH6tIQouv_gjne4', 'file 644 eqelNZFz0Ftjz9aC48OEh_PLT38dYGWf5Z-rFQWXfUw');
INSERT INTO upkeep VALUES ('prune', {{NOW}});

PRAGMA user_version = 1;
CREATE TABLE memories (
     id INTEGER PRIMARY KEY AUTOINCREMENT, scope TEXT NOT NULL, owner TEXT NOT NULL, key TEXT NOT NULL, text TEXT NOT NULL,
     status TEXT NOT NULL, created_at INTEGER NOT NULL
   );
CREATE INDEX memories_by_key ON memories (owner, key);
CREATE INDEX memories_by_age ON memories (owner, id);
CREATE VIRTUAL TABLE words USING fts5 (key, text, content = memories, content_rowid = id, tokenize = 'porter unicode61');
CREATE TRIGGER added AFTER INSERT ON memories BEGIN
     INSERT INTO words (rowid, key, text) VALUES (new.id, new.key, new.text);
   END;
CREATE TRIGGER deleted AFTER DELETE ON memories BEGIN
     INSERT INTO words (words, rowid, key, text) VALUES ('delete', old.id, old.key, old.text);
   END;
INSERT INTO memories VALUES (1, 'user', '', 'tabs', 'Prefers tabs.', 'accepted', 1798213150548);

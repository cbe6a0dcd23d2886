PRAGMA user_version = 1;
CREATE TABLE sections (id TEXT PRIMARY KEY, section TEXT NOT NULL);
CREATE TABLE placements (thread_id TEXT PRIMARY KEY, section_id TEXT NOT NULL, position INTEGER NOT NULL, entered_at INTEGER NOT NULL);
CREATE TABLE git_details (thread_id TEXT PRIMARY KEY, git TEXT NOT NULL);
CREATE TABLE attachments (
     id TEXT NOT NULL, thread_id TEXT NOT NULL, attachment_type TEXT NOT NULL, identity_key TEXT NOT NULL,
     payload TEXT NOT NULL, created_at INTEGER NOT NULL, PRIMARY KEY (thread_id, attachment_type, identity_key)
   );
INSERT INTO sections VALUES ('01a2addb-278c-755e-97af-00225997e8b6', '{"id":"01a2addb-278c-755e-97af-00225997e8b6","name":"Later","appearance":null}');
INSERT INTO placements VALUES ('01a2addb-269a-7233-b710-49bf8f35631d', '01a2addb-278c-755e-97af-00225997e8b6', 0, 1798213150);
INSERT INTO attachments VALUES ('01a2addb-2795-779b-8889-a988c5e2e354', '01a2addb-269a-7233-b710-49bf8f35631d', 'link', 'k', '{"n":1}', 1798213150);

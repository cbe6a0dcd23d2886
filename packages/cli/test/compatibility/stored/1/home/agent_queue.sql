PRAGMA user_version = 1;
CREATE TABLE queues (thread_id TEXT PRIMARY KEY, submissions TEXT NOT NULL);
INSERT INTO queues VALUES ('01a2addb-269a-7233-b710-49bf8f35631d', '[{"id":"01a2addb-2b1e-74c4-b1c0-36c808f38abf","input":[{"type":"text","text":"Next","text_elements":[]}],"clientUserMessageId":"01a2addb-2b11-76f8-b248-cde213248fd0"}]');

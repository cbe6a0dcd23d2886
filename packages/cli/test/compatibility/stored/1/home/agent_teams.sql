PRAGMA user_version = 1;
CREATE TABLE teams (thread_id TEXT PRIMARY KEY, team TEXT NOT NULL);
INSERT INTO teams VALUES('01a2addb-269a-7233-b710-49bf8f35631e','{"goal":"Three","isRunning":true,"error":null,"tasks":[{"title":"A","description":"Do it.","dependencies":[],"status":"done","round":1,"result":null,"threadId":null,"turnId":"first"},{"title":"B","description":"Do it.","dependencies":["A"],"status":"working","round":1,"result":null,"threadId":null},{"title":"C","description":"Do it.","dependencies":["B"],"status":"pending","round":1,"result":null,"threadId":null}]}');

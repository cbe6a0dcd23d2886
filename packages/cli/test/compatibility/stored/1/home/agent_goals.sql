PRAGMA user_version = 1;
CREATE TABLE goals (id INTEGER PRIMARY KEY AUTOINCREMENT, thread_id TEXT NOT NULL, goal TEXT NOT NULL);
CREATE INDEX goals_by_thread ON goals (thread_id, id);
INSERT INTO goals VALUES (1, '01a2addb-28a3-7745-bb67-1feec0eedb2b', '{"id":1,"threadId":"01a2addb-28a3-7745-bb67-1feec0eedb2b","cwd":"{{ROOT}}/project","goal":"Pass","status":"completed","verify":["true"],"maxRounds":10,"rounds":[{"endedAtMs":1798213151018,"report":"Met.","checks":[{"command":"true","exitCode":0,"output":""}]}],"tokenBudget":null,"tokensUsed":15,"timeUsedMs":102,"createdAtMs":1798213150906,"updatedAtMs":1798213151019}');

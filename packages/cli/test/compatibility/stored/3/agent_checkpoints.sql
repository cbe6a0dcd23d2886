PRAGMA user_version = 3;
PRAGMA foreign_keys = OFF;
BEGIN TRANSACTION;
CREATE TABLE blobs (hash TEXT PRIMARY KEY, stored_at INTEGER NOT NULL, content BLOB NOT NULL);
INSERT INTO "blobs" VALUES('AdCdGcITmkauv7V3eA0SPXOW6XIBvH6tIQouv_gjne4',{{NOW}},X'6F6C640A');
INSERT INTO "blobs" VALUES('micfKpFrC27mzsskJvCzIG7wdFeL5V2byU9vP-Orhqo',{{NOW}},X'300A');
INSERT INTO "blobs" VALUES('ORO-JZpoviJKj2_vpioip1D4CCsd_DwwW7DiiK3wK4w',{{NOW}},X'2A2E656E760A');
INSERT INTO "blobs" VALUES('eqelNZFz0Ftjz9aC48OEh_PLT38dYGWf5Z-rFQWXfUw',{{NOW}},X'6E65770A');
INSERT INTO "blobs" VALUES('kWDUvjTIaVvRcqdsfHlmWH6lpNmRrSLIeyuRr1Sqnrs',{{NOW}},X'6265666F72650A');
INSERT INTO "blobs" VALUES('eAUfqt4FnXCGbfaj-4PvNIch_XSofpPvlcST-H0NI2s',{{NOW}},X'6B6570740A');
INSERT INTO "blobs" VALUES('_LyADbPxhnAAuFLxzgBEuPFYT3at4e1uZRiYJPlcPNo',{{NOW}},X'6D696E650A');
INSERT INTO "blobs" VALUES('MhtChdL-w0ptxbb9saue5GsaMSnIPlKgCnE6OLrA_gA',{{NOW}},X'6F6E6C790A');
INSERT INTO "blobs" VALUES('e5pyRm05YOsqrMz8hIk5RTSQ2wZ4vUcl3vP3ibiRyRk',{{NOW}},X'61667465720A');
CREATE TABLE changes (
     checkpoint INTEGER NOT NULL REFERENCES checkpoints ON DELETE CASCADE, path TEXT NOT NULL,
     before TEXT NOT NULL, after TEXT NOT NULL, is_moved_in INTEGER NOT NULL DEFAULT 0, is_mixed INTEGER NOT NULL DEFAULT 0,
     PRIMARY KEY (checkpoint, path)
   );
INSERT INTO "changes" VALUES(1,'{{ROOT}}/project/a.txt','file 644 AdCdGcITmkauv7V3eA0SPXOW6XIBvH6tIQouv_gjne4','file 755 eqelNZFz0Ftjz9aC48OEh_PLT38dYGWf5Z-rFQWXfUw',0,0);
INSERT INTO "changes" VALUES(1,'{{ROOT}}/project/mine.txt','file 644 micfKpFrC27mzsskJvCzIG7wdFeL5V2byU9vP-Orhqo','file 644 _LyADbPxhnAAuFLxzgBEuPFYT3at4e1uZRiYJPlcPNo',0,1);
INSERT INTO "changes" VALUES(1,'{{ROOT}}/project/link','none','link a.txt',0,0);
INSERT INTO "changes" VALUES(1,'{{ROOT}}/project/moved','none','file 644 MhtChdL-w0ptxbb9saue5GsaMSnIPlKgCnE6OLrA_gA',1,0);
INSERT INTO "changes" VALUES(1,'{{ROOT}}/project/gone','folder 755','none',0,0);
INSERT INTO "changes" VALUES(1,'{{ROOT}}/project/gone/b.txt','file 644 eAUfqt4FnXCGbfaj-4PvNIch_XSofpPvlcST-H0NI2s','none',0,0);
INSERT INTO "changes" VALUES(1,'{{ROOT}}/project/x.env','ignored file 57559005407903:10398021:5','none',0,0);
INSERT INTO "changes" VALUES(2,'{{ROOT}}/project/c.txt','file 644 kWDUvjTIaVvRcqdsfHlmWH6lpNmRrSLIeyuRr1Sqnrs','file 644 e5pyRm05YOsqrMz8hIk5RTSQ2wZ4vUcl3vP3ibiRyRk',0,0);
INSERT INTO "changes" VALUES(3,'{{ROOT}}/project/c.txt','file 644 e5pyRm05YOsqrMz8hIk5RTSQ2wZ4vUcl3vP3ibiRyRk','file 644 kWDUvjTIaVvRcqdsfHlmWH6lpNmRrSLIeyuRr1Sqnrs',0,0);
CREATE TABLE checkpoints (
     id INTEGER PRIMARY KEY AUTOINCREMENT, root TEXT NOT NULL, created_at INTEGER NOT NULL,
     kind TEXT NOT NULL, thread_id TEXT NOT NULL, turn_id TEXT NOT NULL, prompt TEXT NOT NULL,
     owner TEXT, is_watching INTEGER NOT NULL DEFAULT 0, is_cut INTEGER NOT NULL DEFAULT 0, gap TEXT,
     undone_by INTEGER
   );
INSERT INTO "checkpoints" VALUES(1,'{{ROOT}}/project',{{NOW}},'turn','01a2cc00-93b1-7708-92d0-f257ba536262','01a2cc00-93e5-758e-b47e-64370da01f7c','First',NULL,0,0,NULL,NULL);
INSERT INTO "checkpoints" VALUES(2,'{{ROOT}}/project',{{NOW}},'turn','01a2cc00-9557-7045-b02e-615b73b376a5','01a2cc00-9564-754b-917d-3ae915614f08','Second',NULL,0,0,NULL,3);
INSERT INTO "checkpoints" VALUES(3,'{{ROOT}}/project',{{NOW}},'undo','01a2cc00-9557-7045-b02e-615b73b376a5','01a2cc00-9564-754b-917d-3ae915614f08','Second',NULL,0,0,NULL,NULL);
CREATE TABLE listings (
     root TEXT NOT NULL REFERENCES projects ON DELETE CASCADE, folder TEXT NOT NULL, entries TEXT NOT NULL,
     PRIMARY KEY (root, folder)
   );
INSERT INTO "listings" VALUES('{{ROOT}}/project','','[[".git","","ignored file "],[".gitignore","57559005407901:10398020:6","file 644 ORO-JZpoviJKj2_vpioip1D4CCsd_DwwW7DiiK3wK4w"],["a.txt","57559005432997:10398024:4","file 755 eqelNZFz0Ftjz9aC48OEh_PLT38dYGWf5Z-rFQWXfUw"],["c.txt","?:10398023","file 644 e5pyRm05YOsqrMz8hIk5RTSQ2wZ4vUcl3vP3ibiRyRk"],["link","57559005434431:10398022:5","link a.txt"],["mine.txt","57559005432639:10398019:5","file 644 _LyADbPxhnAAuFLxzgBEuPFYT3at4e1uZRiYJPlcPNo"],["moved","57559005421231:10398021:5","file 644 MhtChdL-w0ptxbb9saue5GsaMSnIPlKgCnE6OLrA_gA"]]');
CREATE TABLE notes (thread_id TEXT NOT NULL, created_at INTEGER NOT NULL, text TEXT NOT NULL);
INSERT INTO "notes" VALUES('01a2cc00-9557-7045-b02e-615b73b376a5',{{NOW}},'The user undid your changes to c.txt. Read a file again before you rely on it.');
CREATE TABLE projects (root TEXT PRIMARY KEY, generation TEXT NOT NULL, used_at INTEGER NOT NULL);
INSERT INTO "projects" VALUES('{{ROOT}}/project','01a2cc00-95d1-7286-aaaa-be3beb1ff76e',{{NOW}});
CREATE TABLE upkeep (task TEXT PRIMARY KEY, done_at INTEGER NOT NULL);
INSERT INTO "upkeep" VALUES('prune',{{NOW}});
CREATE INDEX checkpoints_by_root ON checkpoints (root, id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('checkpoints',3);
COMMIT;

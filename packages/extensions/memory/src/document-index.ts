// A full-text index of folders of documents. It catches up with a folder each time that is searched.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { setImmediate as nextTurnOfEventLoop } from "node:timers/promises";
import { decodeText, UserError } from "@codex/protocol";
import { ExpendableDatabase } from "@codex/state";

const SCHEMA = `CREATE VIRTUAL TABLE IF NOT EXISTS passages USING fts5 (text, tokenize = 'porter unicode61');
  CREATE TABLE IF NOT EXISTS places (id INTEGER PRIMARY KEY, folder TEXT, path TEXT, line INTEGER, stamp TEXT);
  CREATE INDEX IF NOT EXISTS places_by_path ON places (folder, path)`;

const DOCUMENT = /\.(md|mdx|markdown|txt|rst|adoc|org|html?)$/i;
const MAX_DOCUMENTS = 20_000;
const MAX_DOCUMENT_BYTES = 2 * 1024 * 1024;
const PASSAGE_LENGTH = 1200;

export interface Passage {
  path: string;
  line: number;
  text: string;
}

/** Follows no link. */
function documentsIn(folder: string, found: string[] = []): string[] {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (entry.name.startsWith(".") || entry.name === "node_modules") continue;
    if (entry.isDirectory()) documentsIn(join(folder, entry.name), found);
    else if (entry.isFile() && DOCUMENT.test(entry.name)) found.push(join(folder, entry.name));
    if (found.length > MAX_DOCUMENTS) throw new UserError(`it holds more than ${MAX_DOCUMENTS} documents`);
  }
  return found;
}

function passagesOf(path: string): Passage[] {
  const passages: Passage[] = [];
  for (const [index, text] of decodeText(readFileSync(path)).split("\n").entries()) {
    const last = passages.at(-1);
    if (last && last.text.length + text.length < PASSAGE_LENGTH && !text.startsWith("#")) last.text += `\n${text}`;
    else passages.push({ path, line: index + 1, text });
  }
  return passages;
}

export class DocumentIndex {
  readonly #database: ExpendableDatabase;

  constructor(codexHome: string) {
    this.#database = new ExpendableDatabase(join(codexHome, "agent_knowledge_1.sqlite"), SCHEMA);
  }

  async search(folder: string, query: string, limit: number, isHidden: (path: string) => boolean): Promise<Passage[]> {
    await this.#catchUp(folder, isHidden);
    const sql =
      "SELECT path, line, text FROM passages JOIN places ON id = passages.rowid WHERE passages MATCH ? AND folder = ? ORDER BY rank LIMIT ?";
    return this.#database.use((database) => database.prepare<unknown[], Passage>(sql).all(query, folder, limit));
  }

  close(): void {
    this.#database.close();
  }

  async #catchUp(folder: string, isHidden: (path: string) => boolean): Promise<void> {
    const sql = "SELECT DISTINCT path, stamp FROM places WHERE folder = ?";
    const known = new Map(
      this.#database.use((database) => database.prepare<[string], [string, string]>(sql).raw().all(folder)),
    );
    for (const path of documentsIn(folder).filter((each) => !isHidden(each))) {
      const { size, mtimeMs } = statSync(path);
      const stamp = `${size} ${mtimeMs}`;
      const isCurrent = known.get(path) === stamp;
      known.delete(path);
      if (isCurrent) continue;
      this.#replace(folder, path, stamp, size > MAX_DOCUMENT_BYTES ? [] : passagesOf(path));
      await nextTurnOfEventLoop();
    }
    for (const path of known.keys()) this.#replace(folder, path, "", []);
  }

  #replace(folder: string, path: string, stamp: string, passages: Passage[]): void {
    this.#database.use((database) => {
      const addPlace = database.prepare("INSERT INTO places (folder, path, line, stamp) VALUES (?, ?, ?, ?)");
      const addText = database.prepare("INSERT INTO passages (rowid, text) VALUES (?, ?)");
      database.transaction(() => {
        database
          .prepare("DELETE FROM passages WHERE rowid IN (SELECT id FROM places WHERE folder = ? AND path = ?)")
          .run(folder, path);
        database.prepare("DELETE FROM places WHERE folder = ? AND path = ?").run(folder, path);
        for (const { line, text } of passages)
          addText.run(addPlace.run(folder, path, line, stamp).lastInsertRowid, text);
      })();
    });
  }
}

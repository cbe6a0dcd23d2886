import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { setImmediate as nextTurnOfEventLoop } from "node:timers/promises";
import type { Database } from "@codex/host";
import { cutToLength, inputText, isRecord, SearchQuery } from "@codex/protocol";
import { ExpendableDatabase } from "./database.ts";
import type { RolloutRecord } from "./rollout/lines.ts";
import type { RolloutFile } from "./rollout/paths.ts";
import { RolloutReader } from "./rollout/reader.ts";
import { Replay } from "./rollout/replay.ts";

/** Trigrams find parts of words, and text in scripts that have no spaces. A thread's rows are numbered in one run. */
const SCHEMA = `PRAGMA secure_delete = ON;
  CREATE VIRTUAL TABLE IF NOT EXISTS messages USING fts5 (text, thread_id UNINDEXED, tokenize = 'trigram');
  CREATE TABLE IF NOT EXISTS indexed (thread_id TEXT PRIMARY KEY, stamp TEXT, first_row INTEGER, last_row INTEGER)`;

const MAX_MESSAGE_LENGTH = 20_000;
const SNIPPET = { before: 30, length: 200 };
const BATCH = 200;

interface ThreadTexts {
  threadId: string;
  stamp: string;
  texts: string[];
}

/** Command output and the model's history are the bulk of a rollout, and are not searched. */
function isBulk({ type, payload }: RolloutRecord, replay: Replay): boolean {
  if (type === "response_item") return replay.hasUserMessage;
  return type === "compacted" || (isRecord(payload.item) && !String(payload.item.type).endsWith("Message"));
}

async function messagesOf(file: RolloutFile, allFiles: RolloutFile[]): Promise<string[]> {
  const replay = new Replay({ turns: true });
  for await (const records of new RolloutReader(file, allFiles).records()) {
    for (const record of records) if (!isBulk(record, replay)) replay.read(record);
  }
  const items = replay.turns().flatMap((turn) => turn.items);
  return items.flatMap((item) => {
    if (item.type === "userMessage") return inputText(item.content);
    return item.type === "agentMessage" ? item.text : [];
  });
}

function remove(database: Database, threadId: string): void {
  const take = database.prepare<[string], number[]>(
    "DELETE FROM indexed WHERE thread_id = ? RETURNING first_row, last_row",
  );
  const rows = take.raw().get(threadId);
  if (rows) database.prepare("DELETE FROM messages WHERE rowid BETWEEN ? AND ?").run(...rows);
}

function store(database: Database, { threadId, stamp, texts }: ThreadTexts): void {
  remove(database, threadId);
  const insert = database.prepare("INSERT INTO messages VALUES (?, ?)");
  const rows = texts.map((text) => insert.run(text.slice(0, MAX_MESSAGE_LENGTH), threadId).lastInsertRowid);
  database.prepare("INSERT INTO indexed VALUES (?, ?, ?, ?)").run(threadId, stamp, rows[0] ?? 0, rows.at(-1) ?? 0);
}

/** Begins at a word shortly before the match, so that the match shows where there is little room. */
function snippetOf(text: string, query: SearchQuery): string {
  const [[match] = [0]] = query.ranges(text);
  const from = Math.max(0, match - SNIPPET.before);
  const start = from === 0 ? 0 : from + text.slice(from, match).search(/(?<=\s)|$/);
  return (start > 0 ? "…" : "") + cutToLength(text.slice(start), SNIPPET.length).replaceAll(/\s+/g, " ").trim();
}

/** Full-text search of what users and the agent said. The index catches up with the rollouts when it is asked. */
export class ThreadSearch {
  readonly #path: string;
  readonly #database: ExpendableDatabase;

  constructor(codexHome: string) {
    this.#path = join(codexHome, "agent_search_1.sqlite");
    this.#database = new ExpendableDatabase(this.#path, SCHEMA);
  }

  /** By thread id, a part of the first message that matches `searchTerm` best. */
  async find(searchTerm: string, files: RolloutFile[], allFiles: RolloutFile[]): Promise<Map<string, string>> {
    const query = new SearchQuery(searchTerm);
    const { words } = query;
    if (words.length === 0) return new Map();
    await this.#catchUp(files, allFiles);
    // The index knows no word of fewer than three characters.
    const phrases = words
      .filter((word) => Array.from(word).length >= 3)
      .map((word) => `"${word.replaceAll('"', '""')}"`);
    const match = phrases.length > 0 ? [phrases.join(" ").replaceAll("\0", "")] : [];
    return this.#database.use((database) => {
      const found = new Map<string, string>();
      const ranks = new Map<string, number>();
      const sql = `SELECT thread_id, text FROM messages ${match.length > 0 ? "WHERE text MATCH ?" : ""}`;
      for (const [threadId, text] of database
        .prepare<string[], [string, string]>(sql)
        .raw()
        .iterate(...match)) {
        const best = ranks.get(threadId) ?? 0;
        const rank = best === 2 ? 0 : query.rank(text);
        if (rank <= best) continue;
        ranks.set(threadId, rank);
        found.set(threadId, snippetOf(text, query));
      }
      return found;
    });
  }

  forget(threadId: string): void {
    if (existsSync(this.#path)) this.#database.use((database) => remove(database, threadId));
  }

  close(): void {
    this.#database.close();
  }

  async #catchUp(files: RolloutFile[], allFiles: RolloutFile[]): Promise<void> {
    const sql = "SELECT thread_id, stamp FROM indexed";
    const known = new Map(this.#database.use((database) => database.prepare<[], [string, string]>(sql).raw().all()));
    const readings: ThreadTexts[] = [];
    const save = (): void =>
      this.#database.use((database) => database.transaction(() => readings.forEach((each) => store(database, each)))());
    for (const file of files) {
      const stamp = `${file.segmentId} ${statSync(file.path, { throwIfNoEntry: false })?.size}`;
      if (known.get(file.threadId) === stamp) continue;
      // A thread that cannot be read says why when it is opened.
      readings.push({ threadId: file.threadId, stamp, texts: await messagesOf(file, allFiles).catch(() => []) });
      if (readings.length < BATCH) continue;
      save();
      readings.length = 0;
      await nextTurnOfEventLoop();
    }
    if (readings.length > 0) save();
    for (const file of allFiles) known.delete(file.threadId);
    for (const threadId of known.keys()) this.forget(threadId);
  }
}

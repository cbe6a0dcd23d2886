import { join } from "node:path";
import { adviceOn, type Memory, type MemoryScope, UserError } from "@codex/protocol";
import { DurableDatabase } from "@codex/state";
import { anyWordOf } from "./query.ts";

const MIGRATIONS = [
  `CREATE TABLE memories (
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
   END;`,
];

const MAX_TEXT_LENGTH = 2000;
const MAX_KEY_LENGTH = 100;
const COLUMNS = "id, scope, owner, memories.key, memories.text, status, created_at AS createdAtMs";
const IS_HERE = "owner IN (?, ?, '')";

/** The scopes whose memories apply: a thread and a project. The user's memories always apply. */
export interface Place {
  threadId: string | null;
  /** Worktrees share that of their main checkout. */
  project: string;
}

export interface NewMemory {
  scope: MemoryScope;
  key?: string | null | undefined;
  text: string;
}

function ownerOf(scope: MemoryScope, { threadId, project }: Place): string {
  if (scope !== "session") return scope === "user" ? "" : project;
  if (threadId === null) throw new UserError("A memory with the scope session needs a thread.");
  return threadId;
}

function checkedText(untrimmed: string): string {
  const text = untrimmed.trim();
  if (text === "" || text.length > MAX_TEXT_LENGTH)
    throw new UserError(`A memory holds 1 to ${MAX_TEXT_LENGTH} characters.`);
  return text;
}

function normalKey(key: string): string {
  return key.toLowerCase().replaceAll(/\s+/g, " ").slice(0, MAX_TEXT_LENGTH);
}

/** The key of a memory that was given none. Different texts can share it, so it replaces nothing. */
function keyFrom(text: string): string {
  return normalKey(text).slice(0, MAX_KEY_LENGTH);
}

export class MemoryStore {
  readonly #database: DurableDatabase;

  constructor(codexHome: string) {
    this.#database = new DurableDatabase(join(codexHome, "agent_memories.sqlite"), MIGRATIONS, "secure_delete = ON");
  }

  /**
   * Null if the same is already stored. A proposal replaces nothing, not even another proposal. A memory that would
   * replace one which `isSeen` denies becomes a proposal.
   */
  add(
    { scope, key: given, text: untrimmed }: NewMemory,
    place: Place,
    status: Memory["status"],
    isSeen: (id: number) => boolean = () => true,
  ): Memory | null {
    const text = checkedText(untrimmed);
    const key = normalKey(given?.trim() ?? "") || keyFrom(text);
    const owner = ownerOf(scope, place);
    return this.#database.write(() => {
      const [same] = this.#select("WHERE owner = ? AND key = ? AND text = ?", owner, key, text);
      if (same && (same.status === "accepted" || status === "pending")) return null;
      const sql =
        "INSERT INTO memories (scope, owner, key, text, status, created_at) VALUES (?, ?, ?, ?, 'pending', ?)";
      const id = same?.id ?? Number(this.#database.run(sql, scope, owner, key, text, Date.now()).lastInsertRowid);
      const proposal = this.#withReplaced(this.#get(id));
      return status === "accepted" && (!proposal.replaces || isSeen(proposal.replaces.id)) ? this.accept(id) : proposal;
    });
  }

  /** `replacesId` is the memory that the user saw it would replace, or null if they saw none. */
  accept(id: number, replacesId?: number | null): Memory {
    return this.#database.write(() => {
      const memory = this.#withReplaced(this.#get(id));
      const { replaces } = memory;
      if (replaces && replacesId !== undefined && replaces.id !== replacesId)
        throw new UserError(`This would now replace "${replaces.text}". If you want that, accept it again.`);
      if (replaces) this.forget(replaces.id);
      this.#database.run("UPDATE memories SET status = 'accepted' WHERE id = ?", id);
      return { ...memory, status: "accepted" };
    });
  }

  /** `expectedText` is what the user saw. A proposal stays one. */
  edit(id: number, untrimmed: string, expectedText?: string | null): Memory {
    const text = checkedText(untrimmed);
    return this.#database.write(() => {
      const old = this.#get(id);
      if (old.text !== (expectedText ?? old.text))
        throw new UserError(`Not saved: meanwhile this memory has been changed to "${old.text}".`);
      const key = old.key === keyFrom(old.text) ? keyFrom(text) : old.key;
      if (this.#select("WHERE owner = ? AND key = ? AND text = ? AND id != ?", old.owner, key, text, id).length > 0)
        throw new UserError("Another memory says that already.");
      // The index of words follows only deletions and insertions.
      this.forget(id);
      const sql = "INSERT INTO memories (id, scope, owner, key, text, status, created_at) VALUES (?, ?, ?, ?, ?, ?, ?)";
      this.#database.run(sql, id, old.scope, old.owner, key, text, old.status, old.createdAtMs);
      return this.#withReplaced(this.#get(id));
    });
  }

  reject(id: number): Memory {
    if (this.#get(id).status !== "pending")
      throw new UserError(`Memory ${id} has been accepted. To delete it, forget it.`);
    return this.forget(id);
  }

  forget(id: number): Memory {
    const memory = this.#get(id);
    this.#database.run("DELETE FROM memories WHERE id = ?", id);
    return memory;
  }

  forgetThread(threadId: string): void {
    if (this.#database.exists) this.#database.run("DELETE FROM memories WHERE owner = ?", threadId);
  }

  /** Newest first, from `fromId` down. A null place gives all. */
  list(place: Place | null, limit: number, fromId = Number.MAX_SAFE_INTEGER, moreThreads: string[] = []): Memory[] {
    const owners = place ? [place.threadId, place.project, JSON.stringify(moreThreads)] : [];
    const isListed = place ? `(${IS_HERE} OR owner IN (SELECT value FROM json_each(?)))` : "1";
    const memories = this.#select(`WHERE ${isListed} AND id <= ? ORDER BY id DESC LIMIT ?`, ...owners, fromId, limit);
    return memories.map((memory) => this.#withReplaced(memory));
  }

  /** Accepted memories that share words with `text`, the best first. */
  matching(text: string, { threadId, project }: Place, limit: number): Memory[] {
    // Finding words loads Unicode tables, which a user with no memories need not wait for.
    const query = this.#database.exists ? anyWordOf(text) : null;
    const sql = `JOIN words ON words.rowid = id WHERE words MATCH ? AND ${IS_HERE} AND status = 'accepted' ORDER BY rank LIMIT ?`;
    return query === null ? [] : this.#select(sql, query, threadId, project, limit);
  }

  newest(scope: MemoryScope, place: Place, limit: number): Memory[] {
    return this.#select(
      "WHERE owner = ? AND status = 'accepted' ORDER BY id DESC LIMIT ?",
      ownerOf(scope, place),
      limit,
    );
  }

  close(): void {
    this.#database.close();
  }

  /** Adds to a proposal the memory that accepting it would replace. */
  #withReplaced(memory: Memory): Memory {
    const { owner, key, text, status } = memory;
    if (status === "accepted" || key === keyFrom(text)) return memory;
    const [old] = this.#select("WHERE owner = ? AND key = ? AND status = 'accepted' ORDER BY id DESC", owner, key);
    return old ? { ...memory, replaces: { id: old.id, text: old.text } } : memory;
  }

  #get(id: number): Memory {
    const [memory] = this.#select("WHERE id = ?", id);
    if (!memory) throw new UserError(`There is no memory ${id}. ${adviceOn("memories")}`);
    return memory;
  }

  #select(clauses: string, ...values: unknown[]): Memory[] {
    return this.#database.select<Memory>(`SELECT ${COLUMNS} FROM memories ${clauses}`, ...values);
  }
}

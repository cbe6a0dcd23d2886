// What clients have noted about threads: sections, attachments and corrected Git details.
import { join } from "node:path";
import type { Database } from "@codex/host";
import {
  type AttachmentKey,
  GitInfo,
  newId,
  parseJson,
  type ThreadAttachment,
  ThreadSection,
  toSeconds,
  UserError,
} from "@codex/protocol";
import { DurableDatabase } from "./durable-database.ts";

/** Clients know this section by its id. */
const PINNED: ThreadSection = { id: "01984de2-8f74-7c91-a3b2-5c5e937cf318", name: "Pinned", appearance: null };
const MAX_PAYLOAD_BYTES = 64 * 1024;

const MIGRATIONS = [
  `CREATE TABLE sections (id TEXT PRIMARY KEY, section TEXT NOT NULL);
   CREATE TABLE placements (thread_id TEXT PRIMARY KEY, section_id TEXT NOT NULL, position INTEGER NOT NULL, entered_at INTEGER NOT NULL);
   CREATE TABLE git_details (thread_id TEXT PRIMARY KEY, git TEXT NOT NULL);
   CREATE TABLE attachments (
     id TEXT NOT NULL, thread_id TEXT NOT NULL, attachment_type TEXT NOT NULL, identity_key TEXT NOT NULL,
     payload TEXT NOT NULL, created_at INTEGER NOT NULL, PRIMARY KEY (thread_id, attachment_type, identity_key)
   );`,
];

export interface ThreadAnnotations {
  placement?: { section: ThreadSection; position: number; enteredAt: number };
  git?: GitInfo;
}

type AttachmentRow = Omit<ThreadAttachment, "payload"> & { payload: string };

const nowSeconds = (): number => toSeconds(Date.now());

export class AnnotationStore {
  readonly #database: DurableDatabase;

  constructor(codexHome: string) {
    this.#database = new DurableDatabase(join(codexHome, "agent_threads.sqlite"), MIGRATIONS);
  }

  /** By thread id. Empty if the database cannot be read: that must not keep anyone from their threads. */
  all(): Map<string, ThreadAnnotations> {
    try {
      return this.#readAll();
    } catch (error) {
      if (error instanceof UserError) return new Map();
      throw error;
    }
  }

  #readAll(): Map<string, ThreadAnnotations> {
    const annotated = new Map<string, ThreadAnnotations>();
    const sections = new Map(this.sections().map((section) => [section.id, section]));
    type Placement = { thread_id: string; section_id: string; position: number; entered_at: number };
    for (const row of this.#database.select<Placement>("SELECT * FROM placements")) {
      const section = sections.get(row.section_id);
      if (section)
        annotated.set(row.thread_id, { placement: { section, position: row.position, enteredAt: row.entered_at } });
    }
    for (const row of this.#database.select<{ thread_id: string; git: string }>("SELECT * FROM git_details")) {
      annotated.set(row.thread_id, { ...annotated.get(row.thread_id), git: GitInfo().parse(parseJson(row.git)) });
    }
    return annotated;
  }

  sections(): ThreadSection[] {
    const rows = this.#database.select<{ section: string }>("SELECT section FROM sections ORDER BY id");
    return [PINNED, ...rows.map((row) => ThreadSection().parse(parseJson(row.section)))];
  }

  /** One of the user's own sections. */
  section(id: string): ThreadSection {
    if (id === PINNED.id) throw new UserError("The Pinned section cannot be changed.");
    return this.#anySection(id);
  }

  saveSection(section: ThreadSection): void {
    this.#database.run("INSERT OR REPLACE INTO sections VALUES (?, ?)", section.id, JSON.stringify(section));
  }

  changeSection(id: string, change: Partial<Omit<ThreadSection, "id">>): ThreadSection {
    return this.#database.write(() => {
      const section = { ...this.section(id), ...change };
      this.saveSection(section);
      return section;
    });
  }

  deleteSection(id: string): void {
    this.section(id);
    this.#database.write(() => {
      this.#database.run("DELETE FROM placements WHERE section_id = ?", id);
      this.#database.run("DELETE FROM sections WHERE id = ?", id);
    });
  }

  move(threadId: string, sectionId: string | null, beforeThreadId: string | null): void {
    if (sectionId === null) return void this.#database.run("DELETE FROM placements WHERE thread_id = ?", threadId);
    this.#anySection(sectionId);
    this.#database.write((database) => {
      const position = freePosition(database, sectionId, beforeThreadId);
      this.#database.run(
        `INSERT INTO placements VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET position = excluded.position,
         entered_at = iif(section_id = excluded.section_id, entered_at, excluded.entered_at), section_id = excluded.section_id`,
        threadId,
        sectionId,
        position,
        nowSeconds(),
      );
    });
  }

  /** `change` gets what is saved, if anything. No other process can save between the read and the write. */
  changeGit(threadId: string, change: (saved: GitInfo | undefined) => GitInfo): void {
    this.#database.write(() => {
      const [row] = this.#database.select<{ git: string }>("SELECT git FROM git_details WHERE thread_id = ?", threadId);
      const git = change(row && GitInfo().parse(parseJson(row.git)));
      this.#database.run("INSERT OR REPLACE INTO git_details VALUES (?, ?)", threadId, JSON.stringify(git));
    });
  }

  attachments(threadId: string): ThreadAttachment[] {
    const columns =
      "id, attachment_type AS attachmentType, identity_key AS identityKey, payload, created_at AS createdAt";
    const rows = this.#database.select<AttachmentRow>(
      `SELECT ${columns} FROM attachments WHERE thread_id = ? ORDER BY id`,
      threadId,
    );
    return rows.map((row) => ({ ...row, payload: parseJson(row.payload) }));
  }

  attachment(threadId: string, key: AttachmentKey): ThreadAttachment | undefined {
    return this.attachments(threadId).find(
      (each) => each.attachmentType === key.attachmentType && each.identityKey === key.identityKey,
    );
  }

  attach(threadId: string, { attachmentType, identityKey }: AttachmentKey, payload: unknown): ThreadAttachment {
    const json = JSON.stringify(payload ?? null);
    if (Buffer.byteLength(json) > MAX_PAYLOAD_BYTES)
      throw new UserError("The payload is larger than 64 KiB. Attach a path instead.");
    const attachment = { id: newId(), attachmentType, identityKey, payload: payload ?? null, createdAt: nowSeconds() };
    this.#database.run(
      "INSERT INTO attachments VALUES (?, ?, ?, ?, ?, ?)",
      attachment.id,
      threadId,
      attachmentType,
      identityKey,
      json,
      attachment.createdAt,
    );
    return attachment;
  }

  detach(attachmentId: string): void {
    this.#database.run("DELETE FROM attachments WHERE id = ?", attachmentId);
  }

  owners({ attachmentType, identityKey }: AttachmentKey): string[] {
    const query = "SELECT thread_id FROM attachments WHERE attachment_type = ? AND identity_key = ? ORDER BY thread_id";
    return this.#database.select<{ thread_id: string }>(query, attachmentType, identityKey).map((row) => row.thread_id);
  }

  forget(threadId: string): void {
    if (!this.#database.exists) return;
    for (const table of ["placements", "git_details", "attachments"])
      this.#database.run(`DELETE FROM ${table} WHERE thread_id = ?`, threadId);
  }

  close(): void {
    this.#database.close();
  }

  #anySection(id: string): ThreadSection {
    const section = this.sections().find((each) => each.id === id);
    if (!section) throw new UserError(`There is no section ${id}.`);
    return section;
  }
}

/** A position at the end of a section, or in a gap that is opened before one of its threads. */
function freePosition(database: Database, sectionId: string, beforeThreadId: string | null): number {
  const select = (query: string, ...values: string[]): unknown =>
    database
      .prepare(query)
      .pluck()
      .get(...values);
  if (beforeThreadId === null)
    return Number(select("SELECT ifnull(max(position) + 1, 0) FROM placements WHERE section_id = ?", sectionId));
  const position = select(
    "SELECT position FROM placements WHERE section_id = ? AND thread_id = ?",
    sectionId,
    beforeThreadId,
  );
  if (typeof position !== "number") throw new UserError(`Thread ${beforeThreadId} is not in that section.`);
  database
    .prepare("UPDATE placements SET position = position + 1 WHERE section_id = ? AND position >= ?")
    .run(sectionId, position);
  return position;
}

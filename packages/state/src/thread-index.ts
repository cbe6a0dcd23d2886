import { join } from "node:path";
import { GitInfo, lazy, Parentage, parseJson, SessionSource } from "@codex/protocol";
import * as z from "zod";
import { ExpendableDatabase } from "./database.ts";
import type { RolloutFile } from "./rollout/paths.ts";
import { readHeader, type ThreadHeader } from "./summary.ts";

const SCHEMA = "CREATE TABLE IF NOT EXISTS threads (segment_id TEXT PRIMARY KEY, opening TEXT NOT NULL)";

const IndexedOpening = lazy(() => {
  const text = z.string().nullable();
  const meta = z.object({
    id: z.string(),
    createdAtMs: z.number(),
    cwd: z.string(),
    originator: text,
    cliVersion: z.string(),
    source: SessionSource(),
    threadSource: text,
    modelProvider: z.string(),
    forkedFromId: text,
    parent: Parentage().nullable(),
    git: GitInfo().nullable(),
  });
  return z.object({ meta, preview: text, model: text });
});

interface Row {
  segment_id: string;
  opening: string;
}

/** Spares a listing from opening every rollout. The files decide what exists, so the index heals whenever it is read. */
export class ThreadIndex {
  readonly #database: ExpendableDatabase;

  constructor(codexHome: string) {
    this.#database = new ExpendableDatabase(join(codexHome, "agent_index_1.sqlite"), SCHEMA);
  }

  /** The header of each file in `files` that is a readable rollout with a user message. */
  async headers(files: RolloutFile[], allFiles: RolloutFile[]): Promise<Map<RolloutFile, ThreadHeader>> {
    const rows = this.#database.use((database) => database.prepare<[], Row>("SELECT * FROM threads").all());
    const known = new Map(rows.map((row) => [row.segment_id, row.opening]));
    const headers = new Map<RolloutFile, ThreadHeader>();
    const added = new Map<string, ThreadHeader>();
    for (const file of files) {
      const indexed = IndexedOpening().safeParse(parseJson(known.get(file.segmentId) ?? "null")).data;
      const opening = indexed ?? (await readHeader(file, allFiles).catch(() => null));
      if (!opening?.preview) continue;
      headers.set(file, opening);
      if (!indexed) added.set(file.segmentId, opening);
    }
    for (const file of allFiles) known.delete(file.segmentId);
    this.update(added, [...known.keys()]);
    return headers;
  }

  update(added: Map<string, ThreadHeader>, removed: string[] = []): void {
    if (added.size === 0 && removed.length === 0) return;
    this.#database.use((database) => {
      const put = database.prepare("INSERT OR REPLACE INTO threads VALUES (?, ?)");
      const remove = database.prepare("DELETE FROM threads WHERE segment_id = ?");
      database.transaction(() => {
        for (const [segmentId, opening] of added) put.run(segmentId, JSON.stringify(opening));
        for (const segmentId of removed) remove.run(segmentId);
      })();
    });
  }

  close(): void {
    this.#database.close();
  }
}

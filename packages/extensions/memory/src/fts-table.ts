import { openForReading } from "@codex/host";
import { UserError } from "@codex/protocol";

/** Rows of the user's own FTS5 table, each as one text. The file is only read. */
export function searchTable(path: string, wanted: string | undefined, query: string, limit: number): string[] {
  const database = openForReading(path);
  try {
    const tables = database
      .prepare<[], string>("SELECT name FROM sqlite_schema WHERE sql LIKE '%USING fts5%'")
      .pluck()
      .all();
    const table = tables.find((name) => name.toLowerCase() === (wanted ?? name).toLowerCase());
    if (table === undefined) throw new UserError(`it has no FTS5 table${wanted ? ` named ${wanted}` : ""}`);
    const name = `"${table.replaceAll('"', '""')}"`;
    const rows = database.prepare<unknown[], unknown[]>(
      `SELECT * FROM ${name} WHERE ${name} MATCH ? ORDER BY rank LIMIT ?`,
    );
    return rows
      .raw()
      .all(query, limit)
      .map((row) => row.filter((cell) => typeof cell === "string").join(" | "));
  } finally {
    database.close();
  }
}

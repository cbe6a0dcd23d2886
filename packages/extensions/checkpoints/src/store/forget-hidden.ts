// A file can become hidden after it was copied. Its copies then go, and its turns no longer restore it.
import type { DurableDatabase } from "@codex/state";
import { contentOf, type FileState, leftOut } from "../file-state.ts";
import type { LargeFiles } from "./large-files.ts";
import { holdersOf, removeContents } from "./prune.ts";

/** `0` is the character after `/`. */
const AT_OR_BELOW = "(path = @path OR (path > @path || '/' AND path < @path || '0'))";

/** `paths` are where to look. Content that another file shares stays. */
export function forgetHidden(
  database: DurableDatabase,
  large: LargeFiles,
  paths: string[],
  isHidden: (path: string) => boolean,
): void {
  const find = <Row extends { path: string }>(sql: string): Row[] =>
    database.read((connection) => {
      const query = connection.prepare<{ path: string }, Row>(`${sql} AND ${AT_OR_BELOW}`);
      return paths.flatMap((path) => query.all({ path })).filter(({ path }) => isHidden(path));
    });
  const steps = find<{ id: number; path: string; before: FileState; after: FileState }>(
    "SELECT id, path, before, after FROM steps WHERE (before LIKE 'file %' OR after LIKE 'file %')",
  );
  const files = find<{ root: string; path: string; state: FileState }>(
    "SELECT root, path, state FROM files WHERE root IN (SELECT root FROM projects) AND (is_copied OR state GLOB 'file * L*')",
  );
  if (steps.length + files.length === 0) return;
  const withoutContent = (state: FileState): FileState => (contentOf(state) ? leftOut("hidden") : state);
  database.write((connection) => {
    // Otherwise the bytes would stay in the file's free pages.
    connection.pragma("secure_delete = ON");
    const update = connection.prepare("UPDATE steps SET before = ?, after = ? WHERE id = ?");
    for (const { id, before, after } of steps) update.run(withoutContent(before), withoutContent(after), id);
    for (const { root, path } of files) database.run("DELETE FROM files WHERE root = ? AND path = ?", root, path);
    const holders = holdersOf(database);
    const states = [...steps.flatMap(({ before, after }) => [before, after]), ...files.map(({ state }) => state)];
    const ids = states.flatMap((state) => contentOf(state) ?? []);
    removeContents(
      database,
      large,
      ids.filter((id) => !holders.some(({ contents }) => contents.has(id))),
    );
  });
}

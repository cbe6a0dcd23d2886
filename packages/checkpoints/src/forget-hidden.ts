// A file can become hidden after it was copied. Its copies then go, and its turns no longer restore it.
import type { DurableDatabase } from "@codex/state";
import { type FileState, hashOf, leftOut } from "./file-state.ts";
import { DELETE_UNUSED_BLOBS } from "./prune.ts";

const HIDDEN = leftOut("hidden", null);

const ROWS = `SELECT checkpoint, changes.path, before, after FROM changes, json_each(?) AS hidden
  WHERE (before LIKE 'file %' OR after LIKE 'file %')
    AND (changes.path = hidden.value OR substr(changes.path, 1, length(hidden.value) + 1) = hidden.value || '/')`;

interface Row {
  checkpoint: number;
  path: string;
  before: FileState;
  after: FileState;
}

/** `paths` are where to look. `dropped` are states that a listing no longer has. Content that another file shares stays. */
export function forgetHidden(
  database: DurableDatabase,
  paths: string[],
  isHidden: (path: string) => boolean,
  dropped: FileState[],
): void {
  const rows =
    paths.length > 0 ? database.all<Row>(ROWS, JSON.stringify(paths)).filter(({ path }) => isHidden(path)) : [];
  const hashes = [...dropped, ...rows.flatMap(({ before, after }) => [before, after])].flatMap(
    (state) => hashOf(state) ?? [],
  );
  if (hashes.length === 0) return;
  const withoutContent = (state: FileState): FileState => (hashOf(state) ? HIDDEN : state);
  database.write((connection) => {
    // Otherwise the bytes would stay in the file's free pages.
    connection.pragma("secure_delete = ON");
    const update = connection.prepare("UPDATE changes SET before = ?, after = ? WHERE checkpoint = ? AND path = ?");
    for (const { checkpoint, path, before, after } of rows)
      update.run(withoutContent(before), withoutContent(after), checkpoint, path);
    database.run(`${DELETE_UNUSED_BLOBS} AND hash IN (SELECT value FROM json_each(?))`, JSON.stringify(hashes));
  });
}

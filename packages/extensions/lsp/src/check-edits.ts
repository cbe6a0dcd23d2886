import type { CallPort } from "@codex/extension";
import { type FileEdit, type Helper, TimedOut, withTimeLimit } from "@codex/tools";
import { INTRODUCED } from "./background-checks.ts";
import { diagnosticsOf, ERROR } from "./diagnostics.ts";
import { CHANGE } from "./disk-watch.ts";
import { type Errors, introduced } from "./new-diagnostics.ts";
import { LocationFormatter, rows } from "./listing.ts";
import type { ServerPool } from "./pool.ts";
import type { LanguageServer } from "./server.ts";
import { decode, linesOf } from "./text.ts";

const CHECK_MS = 60_000;
const MAX_EDITED_FILES = 30;
/** Files that the model used lately are checked too, since an edit may break its callers. */
const MAX_OTHER_FILES = 8;
const MAX_LISTED = 20;
const NO_ERRORS: Errors = { lines: [], errors: [] };

async function errorsIn(server: LanguageServer, paths: string[], signal: AbortSignal): Promise<Errors[]> {
  const found: Errors[] = [];
  for (const path of paths) {
    const document = server.documents.get(path);
    const diagnostics = document ? await diagnosticsOf(server, path, signal) : [];
    const errors = diagnostics.filter(({ severity }) => (severity ?? ERROR) === ERROR);
    found.push({ lines: linesOf(document?.text ?? ""), errors });
  }
  signal.throwIfAborted();
  return found;
}

/** Shows the server the files as they were, and then as they are. */
async function compare(
  server: LanguageServer,
  edits: FileEdit[],
  call: CallPort,
  signal: AbortSignal,
): Promise<string> {
  const { documents } = server;
  const edited = edits.map(({ path }) => path);
  const others = documents.paths.filter((path) => !edited.includes(path)).slice(-MAX_OTHER_FILES);
  const paths = [...edited, ...others];
  await server.catchUp(call.isHidden, signal, edited);
  for (const path of others) documents.set(path, documents.get(path)?.text ?? null);
  for (const { path, before } of edits) documents.set(path, decode(before));
  const before = await errorsIn(server, paths, signal);
  for (const { path, after } of edits) documents.set(path, decode(after));
  server.announce(edits.filter(({ after }) => !after).map(({ path }) => ({ path, type: CHANGE.deleted })));
  const after = await errorsIn(server, paths, signal);

  // A move is a file that goes and one that comes, and its errors go along.
  const removed = before.find((_, index) => edits[index]?.after === null);
  const found = paths.flatMap((path, index) => {
    const old = edits[index]?.before === null ? removed : before[index];
    return introduced(old ?? NO_ERRORS, after[index] ?? NO_ERRORS).map((error) => ({ path, error }));
  });
  const places = new LocationFormatter(call.cwd);
  return rows(found, MAX_LISTED, ({ path, error }) => places.diagnostic(path, error));
}

/** What to tell the model of its edits. Empty if they brought no error. */
export async function checkEdits(pool: ServerPool, helper: Helper, edits: FileEdit[], call: CallPort): Promise<string> {
  const server = await pool.get(helper, call.cwd, call.confinement);
  const limit = { ms: CHECK_MS, signal: call.signal, who: server.connection.name };
  const checked = edits.slice(0, MAX_EDITED_FILES);
  try {
    const errors = await withTimeLimit(limit, (signal) =>
      server.use(signal, () => compare(server, checked, call, signal)),
    );
    const { problem } = server.connection;
    if (!errors && problem?.isFatal) return `The edit was not checked for errors. ${problem.message}`;
    const notes = [
      errors && `${INTRODUCED}\n${errors}`,
      edits.length > checked.length && `Only the first ${MAX_EDITED_FILES} files were checked for errors.`,
    ];
    return notes.filter(Boolean).join("\n");
  } catch (error) {
    if (!(error instanceof TimedOut)) throw error;
    return `The edit was not checked for errors. ${error.message}`;
  }
}

import { relative } from "node:path";
import { type AppServerClient, findThreadId } from "@codex/app-server-client";
import { conflictText, refLines, restorationWarnings } from "@codex/ui-model";
import { type Restoration, UserError } from "@codex/protocol";
import { print, printJson, printTable, tell } from "./output.ts";

export interface UndoOptions {
  cwd: string;
  /** An id or a name. */
  thread?: string;
  from?: string;
  only?: string;
  expect?: string[];
  dryRun?: boolean;
  force?: boolean;
  skipEdited?: boolean;
  json?: boolean;
}

const VERBS = {
  undo: { add: "restore", delete: "remove", update: "revert" },
  redo: { add: "restore", delete: "remove", update: "reapply" },
};

async function scopeOf(
  client: AppServerClient,
  { cwd, thread }: UndoOptions,
): Promise<{ cwd?: string; threadId?: string }> {
  if (thread === undefined) return { cwd };
  return { threadId: await findThreadId(client, { action: "resume", reference: thread, anyFolder: true }, cwd) };
}

function show(action: keyof typeof VERBS, result: Restoration, { cwd, dryRun }: UndoOptions): void {
  for (const { prompt, turnId } of result.turns)
    tell(`Turn${dryRun ? ` ${turnId}` : ""}: ${prompt.split("\n")[0]?.slice(0, 100)}`);
  for (const line of refLines(result)) tell(line);
  for (const { path, kind, diff } of result.changes) {
    const movedTo = kind.type === "update" ? kind.move_path : null;
    if (movedTo) print(`move    ${relative(cwd, path)} -> ${relative(cwd, movedTo)}`);
    else print(`${VERBS[action][kind.type].padEnd(8)}${relative(cwd, path)}`);
    if (dryRun && kind.type === "update" && diff !== "") print(diff.trimEnd().replaceAll(/^/gm, "    "));
  }
  if (result.fileCount > result.changes.length) tell(`And ${result.fileCount - result.changes.length} more files.`);
  if (result.changes.length === 0) tell("No file has to change.");
}

export async function restore(client: AppServerClient, action: "undo" | "redo", options: UndoOptions): Promise<number> {
  const { cwd, from: fromTurnId, only: turnId, expect: expectedTurnIds, dryRun, force, skipEdited, json } = options;
  if (force && skipEdited) throw new UserError("Give --force or --skip-edited, not both.");
  const unforced = skipEdited ? "skip" : "stop";
  const onConflict = force ? "overwrite" : unforced;
  const params = {
    ...(await scopeOf(client, options)),
    fromTurnId,
    turnId,
    expectedTurnIds,
    dryRun,
    onConflict,
  } as const;
  const result = await client.request(`checkpoint/${action}`, params);
  if (json) printJson(result);
  else if (result.applied || dryRun) show(action, result, options);
  for (const warning of restorationWarnings(result, cwd)) tell(`warning: ${warning}`);
  const conflicts = conflictText(result, cwd);
  if (!result.applied && !dryRun)
    throw new UserError(
      `${conflicts} Nothing was changed. Add --skip-edited to keep those files, or --force to overwrite them.`,
    );
  if (conflicts) tell(`warning: ${conflicts}`);
  return result.failures.length > 0 ? 1 : 0;
}

export async function listCheckpoints(client: AppServerClient, options: UndoOptions): Promise<void> {
  const { data } = await client.request("checkpoint/list", await scopeOf(client, options));
  const rows = data.map(({ turnId, createdAtMs, fileCount, isUndone, prompt }) => [
    turnId,
    new Date(createdAtMs).toLocaleString("sv").slice(0, 16),
    `${fileCount} file${fileCount === 1 ? "" : "s"}${isUndone ? ", undone" : ""}`,
    prompt.split("\n")[0]?.slice(0, 60) ?? "",
  ]);
  if (options.json) printJson(data);
  else printTable(rows, "No turn has changed a file here.");
}

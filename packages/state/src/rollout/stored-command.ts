// A command item as rollouts spell it.
import { resolve } from "node:path";
import { type CommandAction, type Infer, type ItemOf, lazy, toSnakeCase, tryOr } from "@codex/protocol";
import { join, split } from "shlex";
import * as z from "zod";
import { fromFileUrl, StoredDuration, StoredOrigin, StoredStatus, storeDuration, toFileUrl } from "./spelling.ts";

type Command = ItemOf<"commandExecution">;

const StoredAction = lazy(() => {
  const text = z.string().nullable().catch(null);
  return z.object({ type: z.string(), cmd: z.string(), name: text, path: text, query: text });
});

export const StoredCommand = lazy(() =>
  z.object({
    type: z.literal("CommandExecution"),
    id: z.string(),
    process_id: z.string().nullish(),
    command: z.array(z.string()),
    /** Ours, where quoting `command` again would not give the line that was shown. */
    command_line: z.string().optional(),
    cwd: z.string(),
    parsed_cmd: z.array(StoredAction()).catch([]),
    source: z.string().nullish(),
    status: StoredStatus(),
    aggregated_output: z.string().nullish(),
    exit_code: z.number().nullish(),
    /** Ours. */
    stopped: z.boolean().optional(),
    origin: StoredOrigin(),
    duration: StoredDuration(),
  }),
);

const SOURCES: Command["source"][] = ["agent", "userShell", "unifiedExecStartup", "unifiedExecInteraction"];

export function storeCommand(item: Command): object {
  const command = tryOr(() => split(item.command), [item.command]);
  return {
    type: "CommandExecution",
    id: item.id,
    process_id: item.processId ?? undefined,
    command,
    command_line: join(command) === item.command ? undefined : item.command,
    cwd: toFileUrl(item.cwd),
    parsed_cmd: item.commandActions.map(({ type, command: cmd, ...rest }) => ({
      type: toSnakeCase(type),
      cmd,
      ...rest,
    })),
    source: toSnakeCase(item.source),
    status: toSnakeCase(item.status),
    aggregated_output: item.aggregatedOutput ?? undefined,
    exit_code: item.exitCode ?? undefined,
    stopped: item.stopped,
    origin: item.origin,
    duration: storeDuration(item.durationMs),
  };
}

function restoreAction(
  { type, cmd: command, name, path, query }: Infer<typeof StoredAction>,
  cwd: string,
): CommandAction {
  if (type === "read" && path !== null) return { type, command, name: name ?? path, path: resolve(cwd, path) };
  if (type === "list_files") return { type: "listFiles", command, path };
  if (type === "search") return { type, command, query, path };
  return { type: "unknown", command };
}

export function restoreCommand(stored: Infer<typeof StoredCommand>): Command {
  const cwd = fromFileUrl(stored.cwd);
  return {
    type: "commandExecution",
    id: stored.id,
    command: stored.command_line ?? join(stored.command),
    cwd,
    processId: stored.process_id ?? null,
    source: SOURCES.find((source) => toSnakeCase(source) === stored.source) ?? "agent",
    status: stored.status,
    commandActions: stored.parsed_cmd.map((action) => restoreAction(action, cwd)),
    aggregatedOutput: stored.aggregated_output ?? null,
    exitCode: stored.exit_code ?? null,
    ...(stored.stopped && { stopped: true }),
    ...(stored.origin && { origin: stored.origin }),
    durationMs: stored.duration,
  };
}

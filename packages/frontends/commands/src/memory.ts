import type { AppServerClient } from "@codex/app-server-client";
import { type Memory, type Params, UserError } from "@codex/protocol";
import { allPages } from "./all-pages.ts";
import { printJson, printTable, tell } from "./output.ts";

const DONE = { accept: "Accepted", reject: "Rejected", forget: "Forgot" };

function tellReplaced({ replaces }: Memory): void {
  if (replaces) tell(`It replaced: ${replaces.text}`);
}

export async function listMemories(
  client: AppServerClient,
  options: { cwd: string; all?: boolean; json?: boolean },
): Promise<void> {
  const { cwd, all } = options;
  const memories = await allPages((cursor) => client.request("memory/list", { cwd, all, cursor }));
  const rows = memories.map(({ id, status, scope, text, replaces }) => [
    String(id),
    status,
    scope,
    replaces ? `${text} (would replace ${replaces.id})` : text,
  ]);
  if (options.json) printJson(memories);
  else printTable(rows, "Nothing is remembered here.");
}

export async function addMemory(client: AppServerClient, params: Params<"memory/add">): Promise<void> {
  const { memory } = await client.request("memory/add", params);
  tell(`Saved as ${memory.id}.`);
  tellReplaced(memory);
}

function idOf(typed: string): number {
  if (!/^\d{1,15}$/.test(typed))
    throw new UserError(`"${typed}" is not a memory's id. "codex memory list" shows them.`);
  return Number(typed);
}

export async function editMemory(client: AppServerClient, [id = "", text = ""]: string[]): Promise<void> {
  const { memory } = await client.request("memory/edit", { id: idOf(id), text });
  tell(`Memory ${memory.id} now says: ${memory.text}`);
}

export async function settleMemories(client: AppServerClient, action: keyof typeof DONE, ids: string[]): Promise<void> {
  for (const id of ids.map(idOf)) {
    const { memory } = await client.request(`memory/${action}`, { id });
    tell(`${DONE[action]}: ${memory.text}`);
    tellReplaced(memory);
  }
}

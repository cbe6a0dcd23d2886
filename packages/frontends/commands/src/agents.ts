import type { AppServerClient } from "@codex/app-server-client";
import { printJson, printTable, tell } from "./output.ts";
import { chosenThread } from "./threads.ts";

export async function printTrajectory(client: AppServerClient, thread: string | undefined, cwd: string): Promise<void> {
  const threadId = await chosenThread(client, thread, cwd);
  const { data } = await client.request("thread/trajectory/read", { threadId });
  printJson(data);
}

export async function listRoles(client: AppServerClient, cwd: string, json = false): Promise<void> {
  const { data, warnings } = await client.request("agent/roles/list", { cwd });
  for (const warning of warnings) tell(`warning: ${warning}`);
  if (json) printJson(data);
  else printTable(data.map(({ name, description }) => [name, description]));
}

import type { AppServerClient } from "@codex/app-server-client";
import { printJson, printTable, tell } from "./output.ts";

export async function listHosts(client: AppServerClient, cwd: string, json = false): Promise<void> {
  const { root, data } = await client.request("workspace/hosts/list", { cwd });
  if (json) printJson(data);
  else if (data.length === 0) tell(`No host is saved for ${root}.`);
  else printTable(data.map(({ host, action }) => [host, action === "allow" ? "allowed" : "denied"]));
}

export async function removeHost(client: AppServerClient, cwd: string, host: string): Promise<void> {
  await client.request("workspace/hosts/remove", { cwd, host });
  tell(`Removed ${host}. You are asked when a command next reaches for it.`);
}

import type { AppServerClient } from "@codex/app-server-client";
import { decisionText } from "@codex/ui-model";
import type { Params } from "@codex/protocol";
import { print, printJson, printTable, tell } from "./output.ts";
import { chosenThread } from "./threads.ts";

export async function checkRules(
  client: AppServerClient,
  params: Params<"execpolicy/check">,
  pretty = false,
): Promise<void> {
  const result = await client.request("execpolicy/check", params);
  if (pretty) print(JSON.stringify(result, null, 2));
  else printJson(result);
  const isQuotedWhole = params.command.length === 1 && params.command[0]?.includes(" ");
  if (isQuotedWhole) tell("warning: The command was read as one word. Give it without quotes, after --.");
}

export async function listDecisions(
  client: AppServerClient,
  { thread, cwd, json }: { thread?: string; cwd: string; json?: boolean },
): Promise<void> {
  const { data } = await client.request("thread/decisions/list", { threadId: await chosenThread(client, thread, cwd) });
  if (json) printJson(data);
  else printTable(data.map((each) => [each.tool, `${each.subject}\n${decisionText(each)}`]));
}

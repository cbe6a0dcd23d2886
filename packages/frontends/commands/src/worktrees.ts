import type { AppServerClient } from "@codex/app-server-client";
import { mergedText, newWorktreeNotices, removalQuestion, removedText, worktreeStateText } from "@codex/ui-model";
import { plainText } from "@codex/ui-model/terminal";
import { confirm } from "./confirm.ts";
import { print, printJson, printTable, tell } from "./output.ts";

export async function listWorktrees(client: AppServerClient, cwd: string, json = false): Promise<void> {
  const { data } = await client.request("workspace/worktree/list", { cwd });
  if (json) return printJson(data);
  printTable(
    data.map((each) => [each.name, each.branch ?? "(no branch)", each.path, worktreeStateText(each)]),
    "This repository has no worktree of codex. Start one with codex --worktree.",
  );
}

/** Prints only the folder on standard output, for `cd`. */
export async function addWorktree(
  client: AppServerClient,
  cwd: string,
  name?: string,
  withChanges = false,
): Promise<void> {
  const created = await client.request("workspace/worktree/create", { cwd, name, withChanges });
  for (const { level, message } of newWorktreeNotices(created))
    tell(level === "warning" ? `warning: ${message}` : message);
  print(created.cwd);
}

export async function mergeWorktree(client: AppServerClient, cwd: string, name: string): Promise<void> {
  tell(mergedText(name, await client.request("workspace/worktree/merge", { cwd, name })));
}

export async function removeWorktree(
  client: AppServerClient,
  cwd: string,
  name: string,
  isForced = false,
): Promise<number> {
  const asks = !isForced && process.stdin.isTTY;
  const listed = asks ? (await client.request("workspace/worktree/list", { cwd })).data : [];
  const worktree = listed.find((each) => each.name === name || each.branch === name);
  const question = worktree && removalQuestion(worktree);
  if (question && !(await confirm(plainText(question)))) return 1;
  const force = isForced || Boolean(question);
  tell(removedText(name, await client.request("workspace/worktree/remove", { cwd, name, force })));
  return 0;
}

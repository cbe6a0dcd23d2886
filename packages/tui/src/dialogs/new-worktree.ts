import { worktreeOptions } from "@codex/app-server-client";
import { count, newWorktreeNotices } from "@codex/ui-model";
import type { ChatWith } from "../chat-context.ts";
import { Select } from "./select.ts";

/** Offers to take uncommitted changes along, makes the worktree and gives its folder. Null if the user backs out. */
export async function makeWorktree(
  chat: ChatWith<"client" | "conversation" | "dialogs" | "notice">,
  request: { cwd: string; name?: string | undefined; title?: string | null | undefined },
): Promise<string | null> {
  // What keeps this from being read also fails the next request, which says it better.
  const diff = await chat.client.request("workspace/diff", { cwd: request.cwd }).catch(() => null);
  const choices = [
    { key: "y", label: "Yes, copy them there", value: true },
    { key: "n", label: "No, start from the last commit", value: false },
  ];
  const title = `Take the uncommitted changes to ${count(diff?.fileCount ?? 0, "file")} along?`;
  const withChanges = diff?.fileCount ? await chat.dialogs.show(new Select({ title, choices })) : false;
  if (withChanges === null) return null;
  chat.notice("info", "Setting up a worktree…");
  const created = await chat.client.request("workspace/worktree/create", {
    ...request,
    ...worktreeOptions(chat.conversation.launch),
    withChanges,
  });
  for (const { level, message } of newWorktreeNotices(created)) chat.notice(level, message);
  return created.cwd;
}

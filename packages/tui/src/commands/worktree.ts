import { mergedText, removalQuestion, removedText, worktreeStateText } from "@codex/ui-model";
import { UserError } from "@codex/protocol";
import type { ChatWith } from "../chat-context.ts";
import { confirm } from "../dialogs/confirm.ts";
import { makeWorktree } from "../dialogs/new-worktree.ts";
import { homePath } from "../text/layout.ts";
import type { SlashCommand } from "./command.ts";
import { moveTo } from "./folder.ts";
import { goesOnText } from "./new.ts";

type Uses = "client" | "conversation" | "dialogs" | "keymap" | "notice" | "showFacts" | "updateFooter";

/** An idle thread goes along. A running one stays where it is, and the worktree gets a new thread. */
async function enter(chat: ChatWith<Uses>, name: string | undefined): Promise<void> {
  const { conversation } = chat;
  const { settings, title } = await conversation.current();
  const wasBusy = conversation.isBusy;
  const cwd = await makeWorktree(chat, { cwd: settings.cwd, name, title: wasBusy ? null : title });
  if (cwd === null) return;
  if (!wasBusy && !conversation.isBusy) return moveTo(chat, cwd);
  const earlier = goesOnText(chat) ?? "";
  await conversation.start(cwd);
  conversation.launch.cwd = cwd;
  chat.notice("info", `This is a new thread in ${homePath(cwd)}. ${earlier}`);
}

async function manage(chat: ChatWith<Uses>, action: string, given: string | undefined): Promise<void> {
  const { client } = chat;
  const { cwd } = (await chat.conversation.current()).settings;
  const { data, current, mainCwd } = await client.request("workspace/worktree/list", { cwd });
  if (action === "list") {
    if (data.length === 0) return chat.notice("info", "This repository has no worktree of codex. /worktree makes one.");
    return chat.showFacts(
      "Worktrees",
      data.map((each) => [each.name === current ? `${each.name} (here)` : each.name, worktreeStateText(each)]),
    );
  }
  const name = given ?? current;
  if (name === null) throw new UserError(`Name the worktree, as in /worktree ${action} ${data[0]?.name ?? "NAME"}.`);
  if (action === "merge") {
    const merged = await client.request("workspace/worktree/merge", { cwd, name });
    return chat.notice("info", `${mergedText(name, merged)} /worktree remove ${name} deletes it.`);
  }
  const worktree = data.find((each) => each.name === name || each.branch === name);
  const question = worktree && removalQuestion(worktree);
  if (question && !(await confirm(chat, question))) return;
  const removed = await client.request("workspace/worktree/remove", { cwd, name, force: Boolean(question) });
  chat.notice("info", removedText(name, removed));
  if (worktree?.name === current) await moveTo(chat, mainCwd);
}

export const worktreeCommand: SlashCommand<Uses> = {
  name: "worktree",
  summary: "go on in a new Git worktree; or list, merge or remove one",
  argument: "[name | list | merge | remove]",
  needsStored: true,
  async run(chat, argument) {
    const [first = "", ...rest] = argument.split(/\s+/);
    if (!["list", "merge", "remove"].includes(first)) return enter(chat, [first, ...rest].join("-") || undefined);
    if (rest.length > 1) throw new UserError(`/worktree ${first} takes one name, and nothing more.`);
    await manage(chat, first, rest[0]);
    chat.updateFooter();
  },
};

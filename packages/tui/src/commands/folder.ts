// The folder that the thread works in.
import { resolve } from "node:path";
import { describeSandbox } from "@codex/ui-model";
import { homePath } from "../text/layout.ts";
import type { ChatWith } from "../chat-context.ts";
import type { SlashCommand } from "./command.ts";

/** A folder has its own config, trust and sandbox, so the thread goes on there in a copy. */
async function moveTo(chat: ChatWith<"transcript" | "conversation" | "notice">, cwd: string): Promise<void> {
  const { conversation, transcript } = chat;
  const { id, settings: before } = await conversation.current();
  await (transcript.items.length === 0 ? conversation.start(cwd) : conversation.reopen("fork", id, cwd, 0));
  const { settings } = await conversation.current();
  // A new thread opens in the default mode, in which it could change files that the user only wanted a plan for.
  if (settings.mode !== before.mode) await conversation.setMode(before.mode);
  conversation.launch.cwd = settings.cwd;
  chat.notice("info", `Working in ${homePath(settings.cwd)} (${describeSandbox(settings.sandboxPolicy)}).`);
}

export const cdCommand: SlashCommand = {
  name: "cd",
  aliases: ["pwd"],
  summary: "show the working folder, or go on in another",
  argument: "[folder]",
  needsIdle: true,
  async run(chat, folder) {
    const { cwd } = (await chat.conversation.current()).settings;
    if (folder === "") return chat.notice("info", cwd);
    chat.conversation.checkStored("/cd");
    // The server expands `~`, since it may be on another machine.
    await moveTo(chat, /^~(\/|$)/.test(folder) ? folder : resolve(cwd, folder));
  },
};

export const worktreeCommand: SlashCommand = {
  name: "worktree",
  summary: "go on in a new Git worktree",
  needsIdle: true,
  needsStored: true,
  async run(chat) {
    const { cwd } = await chat.client.request("workspace/worktree/create", { cwd: chat.renderContext.cwd });
    await moveTo(chat, cwd);
  },
};

// The folder that the thread works in.
import { resolve } from "node:path";
import { describeSandbox } from "@codex/ui-model";
import { homePath } from "../text/layout.ts";
import type { ChatWith } from "../chat-context.ts";
import type { SlashCommand } from "./command.ts";

/** A folder has its own config, trust and sandbox, so the thread goes on there in a copy. */
export async function moveTo(chat: ChatWith<"conversation" | "notice">, cwd: string): Promise<void> {
  const { conversation } = chat;
  await conversation.reopen("fork", (await conversation.current()).id, cwd, 0);
  const { settings } = await conversation.current();
  conversation.launch.cwd = settings.cwd;
  chat.notice("info", `Working in ${homePath(settings.cwd)} (${describeSandbox(settings.sandboxPolicy)}).`);
}

export const cdCommand: SlashCommand<"conversation" | "notice"> = {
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

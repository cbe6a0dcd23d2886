import { UserError } from "@codex/protocol";
import { homePath } from "../text/layout.ts";
import type { SlashCommand } from "./command.ts";

export const addDirCommand: SlashCommand<"client" | "conversation" | "notice"> = {
  name: "add-dir",
  summary: "let commands write one more folder",
  argument: "folder",
  async run(chat, written) {
    if (written === "") throw new UserError("Name a folder, as in /add-dir ../library.");
    const { client, conversation } = chat;
    const { id: threadId } = await conversation.current();
    // A terminal quotes or escapes a folder that is dropped on it.
    const folder = /^(["'])(.+)\1$/.exec(written)?.[2] ?? written.replaceAll("\\ ", " ");
    const { path } = await client.request("thread/directory/add", { threadId, path: folder });
    conversation.launch.addDirs = [...new Set([...conversation.launch.addDirs, path])];
    chat.notice("info", `Commands can write ${homePath(path)}, in this thread and in new ones, until you quit.`);
  },
};

import { findThreadId } from "@codex/app-server-client";
import { pickThread } from "../dialogs/thread-picker.ts";
import type { SlashCommand } from "./command.ts";

export const resumeCommand: SlashCommand<"client" | "conversation" | "dialogs" | "renderContext" | "refresh"> = {
  name: "resume",
  summary: "go on with a stored thread",
  argument: "[name | --all]",
  async run(chat, reference) {
    const all = reference === "--all";
    const threadId =
      reference === "" || all
        ? (await pickThread(chat, "Resume a thread", { anyFolder: all, anySource: all }))?.id
        : await findThreadId(chat.client, { action: "resume", reference, anyFolder: true }, chat.renderContext.cwd);
    if (threadId) await chat.conversation.reopen("resume", threadId);
  },
};

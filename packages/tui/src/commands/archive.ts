import { UserError } from "@codex/protocol";
import type { ChatWith } from "../chat-context.ts";
import { confirm } from "../dialogs/confirm.ts";
import type { SlashCommand } from "./command.ts";

async function storedId(chat: ChatWith<"transcript" | "conversation">): Promise<string> {
  const { id } = await chat.conversation.current();
  if (chat.transcript.items.length === 0) throw new UserError("This thread is empty, so nothing of it is stored.");
  return id;
}

export const archiveCommand: SlashCommand<"transcript" | "conversation" | "notice"> = {
  name: "archive",
  summary: "take this thread out of the lists, and start a new one",
  needsIdle: true,
  needsStored: true,
  async run(chat) {
    const threadId = await storedId(chat);
    await chat.conversation.remove("archive", threadId);
    chat.notice("info", `Archived. To get it back: codex unarchive ${threadId}`);
  },
};

export const deleteCommand: SlashCommand<"transcript" | "conversation" | "dialogs" | "notice"> = {
  name: "delete",
  summary: "delete this thread for good, and start a new one",
  needsIdle: true,
  needsStored: true,
  async run(chat) {
    const threadId = await storedId(chat);
    if (!(await confirm(chat, "Delete this thread for good?"))) return;
    await chat.conversation.remove("delete", threadId);
    chat.notice("info", "Deleted. This is a new thread.");
  },
};

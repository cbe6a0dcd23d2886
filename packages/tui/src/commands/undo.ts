import { UserError } from "@codex/protocol";
import type { Conversation } from "../conversation.ts";
import { pickEarlierMessage } from "../dialogs/earlier-message.ts";
import { restoreFiles } from "../dialogs/restore.ts";
import { Select } from "../dialogs/select.ts";
import type { SlashCommand } from "./command.ts";

/** The last rewind of the conversation, which `/redo` reverses for as long as the chat is in its copy. */
const rewinds = new WeakMap<Conversation, { original: string; copy: string; withFiles: boolean }>();

const PARTS = [
  { key: "b", label: "Both the files and the conversation", value: { files: true, conversation: true } },
  { key: "f", label: "Only the files", value: { files: true, conversation: false } },
  { key: "c", label: "Only the conversation", value: { files: false, conversation: true } },
];

export const undoCommand: SlashCommand<
  "client" | "transcript" | "conversation" | "dialogs" | "renderContext" | "updateFooter" | "notice" | "flash"
> = {
  name: "undo",
  summary: "put back the files that the last turn changed",
  argument: "[earlier]",
  needsIdle: true,
  async run(chat, which) {
    if (which !== "" && which !== "earlier") throw new UserError("Type /undo, or /undo earlier to choose a turn.");
    if (which === "earlier") chat.conversation.checkStored("/undo earlier");
    const { id: threadId } = await chat.conversation.current();
    const picked = which === "" ? undefined : await pickEarlierMessage(chat, "Undo only the changes of");
    if (picked === null) return;
    if (await restoreFiles(chat, "undo", { threadId, turnId: picked?.turnId })) rewinds.delete(chat.conversation);
  },
};

export const rewindCommand: SlashCommand<
  | "client"
  | "transcript"
  | "composer"
  | "conversation"
  | "dialogs"
  | "renderContext"
  | "updateFooter"
  | "notice"
  | "flash"
> = {
  name: "rewind",
  summary: "go back to before a message: files, conversation or both",
  needsIdle: true,
  needsStored: true,
  async run(chat) {
    const { id: threadId } = await chat.conversation.current();
    const picked = await pickEarlierMessage(chat, "Go back to before");
    const parts = picked && (await chat.dialogs.show(new Select({ title: "What should go back?", choices: PARTS })));
    if (!picked || !parts) return;
    const scope = { threadId, fromTurnId: picked.turnId };
    const withFiles =
      parts.files && (await chat.client.request("checkpoint/undo", { ...scope, dryRun: true })).turns.length > 0;
    if (parts.files && !(await restoreFiles(chat, "undo", scope))) return;
    rewinds.delete(chat.conversation);
    if (!parts.conversation) return;
    await chat.conversation.branch({ beforeTurnId: picked.turnId });
    rewinds.set(chat.conversation, { original: threadId, copy: (await chat.conversation.current()).id, withFiles });
    chat.notice("info", "Went back, in a copy of the thread. /redo returns to the original.");
    chat.composer.restore([picked.message]);
  },
};

export const redoCommand: SlashCommand<
  "client" | "conversation" | "dialogs" | "renderContext" | "updateFooter" | "notice"
> = {
  name: "redo",
  summary: "reverse the last /undo or /rewind",
  needsIdle: true,
  async run(chat) {
    const { id, settings } = await chat.conversation.current();
    const rewind = rewinds.get(chat.conversation)?.copy === id ? rewinds.get(chat.conversation) : undefined;
    if ((rewind?.withFiles ?? true) && !(await restoreFiles(chat, "redo", { cwd: settings.cwd }))) return;
    rewinds.delete(chat.conversation);
    if (rewind) await chat.conversation.reopen("resume", rewind.original);
  },
};

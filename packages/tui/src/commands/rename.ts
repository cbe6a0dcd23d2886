import { TextPrompt } from "../dialogs/text-prompt.ts";
import type { SlashCommand } from "./command.ts";

export const renameCommand: SlashCommand<"client" | "conversation" | "dialogs" | "notice"> = {
  name: "rename",
  summary: "name this thread",
  argument: "[name]",
  async run(chat, given) {
    const { id: threadId, name: initial } = await chat.conversation.current();
    const name =
      given || (await chat.dialogs.show(new TextPrompt({ title: "Name this thread", initial: initial ?? "" })));
    if (!name) return;
    await chat.client.request("thread/name/set", { threadId, name });
    chat.notice("info", `The thread is named "${name}".`);
  },
};

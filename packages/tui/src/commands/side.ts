import { UserError } from "@codex/protocol";
import type { SlashCommand } from "./command.ts";

export const sideCommand: SlashCommand<"transcript" | "conversation" | "notice"> = {
  name: "side",
  aliases: ["btw"],
  summary: "talk in a copy that is not stored; again, go back",
  argument: "[question]",
  takesImages: true,
  async run(chat, question, images) {
    const hasMessage = question !== "" || images.length > 0;
    const { conversation } = chat;
    const { ephemeral, forkedFromId } = (await conversation.current()).opened.thread;
    if (!ephemeral) {
      if (chat.transcript.items.length === 0 && !conversation.isBusy)
        throw new UserError("There is no conversation to step aside from yet. Send a message first.");
      const goesOn = conversation.isBusy ? "goes on, and " : "";
      await conversation.branch({ ephemeral: true });
      chat.notice("info", `The main thread ${goesOn}will not see this conversation. /side goes back to it.`);
    } else if (!hasMessage && forkedFromId) {
      chat.notice("info", "Back in the main thread.");
      await conversation.reopen("resume", forkedFromId, undefined, 0);
    }
    if (hasMessage) await conversation.send({ text: question, images });
  },
};

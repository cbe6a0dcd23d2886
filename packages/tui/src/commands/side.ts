import { UserError } from "@codex/protocol";
import type { SlashCommand } from "./command.ts";

export const sideCommand: SlashCommand = {
  name: "side",
  aliases: ["btw"],
  summary: "talk in a copy that is not stored; again, go back",
  argument: "[question]",
  needsIdle: true,
  takesImages: true,
  async run(chat, question, images) {
    const hasMessage = question !== "" || images.length > 0;
    const { conversation } = chat;
    const { opened, settings } = await conversation.current();
    const { ephemeral, forkedFromId } = opened.thread;
    if (!ephemeral) {
      if (chat.transcript.items.length === 0) throw new UserError("There is no conversation to step aside from yet.");
      await conversation.branch({ ephemeral: true });
      chat.notice("info", "The main thread will not see this conversation. /side goes back to it.");
    } else if (!hasMessage && forkedFromId) {
      await conversation.reopen("resume", forkedFromId, undefined, 0);
      await conversation.setMode(settings.mode);
      chat.notice("info", "Back in the main thread.");
    }
    if (hasMessage) await conversation.send({ text: question, images });
  },
};

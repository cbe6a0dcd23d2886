import type { SlashCommand } from "./command.ts";

const REQUEST = "Without using tools, tell me in a few lines what we set out to do, what is done, and what is left.";

export const recapCommand: SlashCommand = {
  name: "recap",
  summary: "ask where the work stands",
  needsIdle: true,
  run: (chat) => chat.conversation.send({ text: REQUEST, images: [] }),
};

import { PROMPT_COMMANDS } from "@codex/ui-model";
import type { SlashCommand } from "./command.ts";

export const recapCommand: SlashCommand<"conversation"> = {
  name: "recap",
  summary: "ask where the work stands",
  needsIdle: true,
  run: (chat) => chat.conversation.send({ text: PROMPT_COMMANDS.recap, images: [] }),
};

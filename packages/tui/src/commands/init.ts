import { PROMPT_COMMANDS } from "@codex/ui-model";
import type { SlashCommand } from "./command.ts";

export const initCommand: SlashCommand<"conversation"> = {
  name: "init",
  summary: "write an AGENTS.md for this project",
  needsIdle: true,
  run: (chat) => chat.conversation.send({ text: PROMPT_COMMANDS.init, images: [] }),
};

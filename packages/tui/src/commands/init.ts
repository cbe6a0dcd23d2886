import type { SlashCommand } from "./command.ts";

const REQUEST =
  "Write an AGENTS.md for this project, or improve the one that it has. Put in only what an agent could not see at a glance: " +
  "the commands to build, test and lint, the layout, the conventions and the traps. Check each claim, and keep it under a page.";

export const initCommand: SlashCommand = {
  name: "init",
  summary: "write an AGENTS.md for this project",
  needsIdle: true,
  run: (chat) => chat.conversation.send({ text: REQUEST, images: [] }),
};

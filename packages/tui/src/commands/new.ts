import type { ChatWith } from "../chat-context.ts";
import type { SlashCommand } from "./command.ts";

/** A sentence about the thread in view, for when the user leaves it. Null if it is idle. */
export function goesOnText({ conversation, keymap }: ChatWith<"conversation" | "keymap">): string | null {
  const title = conversation.state?.title;
  const key = keymap.keyOf("list_threads");
  return conversation.isBusy
    ? `${title ? `"${title}"` : "The earlier thread"} goes on, and ${key} leads back to it.`
    : null;
}

export const newCommand: SlashCommand<"conversation" | "keymap" | "notice"> = {
  name: "new",
  summary: "start a new thread; a running one goes on",
  async run(chat) {
    const earlier = goesOnText(chat) ?? "/resume has the earlier ones.";
    await chat.conversation.start();
    chat.notice("info", `This is a new thread. ${earlier}`);
  },
};

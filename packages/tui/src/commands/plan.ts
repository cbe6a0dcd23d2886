import { CARRY_OUT_PLAN } from "@codex/ui-model";
import type { ChatWith } from "../chat-context.ts";
import { Select } from "../dialogs/select.ts";
import type { SlashCommand } from "./command.ts";

export async function togglePlanMode({ conversation }: ChatWith<"conversation">): Promise<void> {
  const { settings } = await conversation.current();
  await conversation.setMode(settings.mode === "plan" ? "default" : "plan");
}

export async function offerToImplement(chat: ChatWith<"conversation" | "showUnprompted">): Promise<void> {
  const choices = [
    { key: "y", label: "Yes, leave plan mode and do it", value: true },
    { key: "n", label: "No, keep planning", value: false },
  ];
  if (!(await chat.showUnprompted(new Select({ title: "Go ahead with this plan?", choices })))) return;
  await chat.conversation.setMode("default");
  await chat.conversation.send({ text: CARRY_OUT_PLAN, images: [] });
}

export const planCommand: SlashCommand<"conversation"> = {
  name: "plan",
  summary: "plan first, with nothing changed until you agree",
  argument: "[task]",
  needsIdle: true,
  takesImages: true,
  async run(chat, task, images) {
    if (task === "" && images.length === 0) return togglePlanMode(chat);
    await chat.conversation.setMode("plan");
    await chat.conversation.send({ text: task, images });
  },
};

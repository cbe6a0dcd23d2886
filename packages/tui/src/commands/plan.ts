import { CARRY_OUT_PLAN } from "@codex/ui-model";
import type { ChatWith } from "../chat-context.ts";
import type { Editor } from "../composer/editor.ts";
import { Select } from "../dialogs/select.ts";
import { TextPrompt } from "../dialogs/text-prompt.ts";
import { editInEditor } from "../terminal/programs.ts";
import { messageCell } from "../transcript/cells/message.ts";
import type { SlashCommand } from "./command.ts";

export async function togglePlanMode({ conversation }: ChatWith<"conversation">): Promise<void> {
  const { settings } = await conversation.current();
  await conversation.setMode(settings.mode === "plan" ? "default" : "plan");
}

type PlanChat = ChatWith<"conversation" | "dialogs" | "terminal" | "keymap" | "attempt" | "show" | "showUnprompted">;

const NEXT_STEPS = [
  { key: "y", label: "Yes, leave plan mode and do it", value: "here" },
  { key: "f", label: "Yes, with a fresh context", detail: "a new thread gets only the plan", value: "fresh" },
  { key: "e", label: "Edit the plan first", value: "edit" },
  { key: "n", label: "No, keep planning", value: null },
];

function editPlan(chat: PlanChat, plan: string): Promise<string | null> {
  const { dialogs, terminal, keymap } = chat;
  const hint = `enter accepts · ${keymap.keyOf("insert_newline")} adds a line · ${keymap.keyOf("open_external_editor")} opens your editor`;
  const editExternally = (editor: Editor): void =>
    chat.attempt(async () => editor.set(await editInEditor(editor.text, terminal)));
  return dialogs.show(
    new TextPrompt({ title: "Edit the plan", initial: plan, isMultiline: true, hint, editExternally }),
  );
}

export async function offerToImplement(chat: PlanChat, proposed: string): Promise<void> {
  const { conversation } = chat;
  const original = proposed.trim();
  let plan = original;
  const question = (): Select<string | null> =>
    new Select({ title: `Go ahead with ${plan === original ? "this" : "your edited"} plan?`, choices: NEXT_STEPS });
  let step = await chat.showUnprompted(question());
  while (step === "edit") {
    const edited = (await editPlan(chat, plan)) ?? plan;
    if (edited !== plan) chat.show(messageCell({ type: "plan", id: "", text: edited }));
    plan = edited;
    step = await chat.dialogs.show(question());
  }
  if (step === null) return;
  await conversation.setMode("default");
  if (step === "fresh") await conversation.start((await conversation.current()).settings.cwd);
  const isKnown = step === "here" && plan === original;
  await conversation.send({ text: isKnown ? CARRY_OUT_PLAN : `Carry out this plan:\n\n${plan}`, images: [] });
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

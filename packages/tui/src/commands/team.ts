import type { TeamTask } from "@codex/protocol";
import type { ChatWith } from "../chat-context.ts";
import { type Choice, Select } from "../dialogs/select.ts";
import { plainText } from "@codex/ui-model/terminal";
import { wrap } from "../text/layout.ts";
import { showAgent } from "./agents.ts";
import type { SlashCommand } from "./command.ts";

function actionsFor({ status, threadId }: TeamTask): Choice<"open" | "retry" | "cancel">[] {
  const isOpen = ["pending", "working", "reviewing", "merging"].includes(status);
  return [
    ...(threadId ? [{ key: "o", label: "Show the worker", value: "open" } as const] : []),
    ...(isOpen ? [{ key: "c", label: "Cancel it", value: "cancel" } as const] : []),
    ...(status === "failed" || status === "cancelled"
      ? [{ key: "r", label: "Try it again", value: "retry" } as const]
      : []),
  ];
}

async function manage(
  chat: ChatWith<"client" | "preferences" | "dialogs" | "notice">,
  threadId: string,
): Promise<void> {
  const { team } = await chat.client.request("team/read", { threadId });
  if (!team?.tasks.length) return chat.notice("info", "No team has a plan here. /team GOAL starts one.");
  const choices = team.tasks.map((value) => ({ label: value.title, detail: value.status, value }));
  const task = await chat.dialogs.show(new Select({ title: "Tasks", choices }));
  if (!task) return;
  const about = plainText(task.result ?? task.description).slice(0, 400);
  const action = await chat.dialogs.show(
    new Select({ title: task.title, body: ({ width }) => wrap(about, width), choices: actionsFor(task) }),
  );
  if (action === "open") await showAgent(chat, task.threadId ?? "");
  else if (action) await chat.client.request(`team/task/${action}`, { threadId, title: task.title });
}

export const teamCommand: SlashCommand<"client" | "preferences" | "conversation" | "dialogs" | "notice"> = {
  name: "team",
  summary: "have a team plan and do a goal; alone, manage its tasks",
  argument: "[goal]",
  async run(chat, goal) {
    const state = await chat.conversation.current();
    if (goal === "") return manage(chat, state.id);
    state.noteAccepted((await chat.client.request("team/start", { threadId: state.id, goal })).turn.id);
  },
};

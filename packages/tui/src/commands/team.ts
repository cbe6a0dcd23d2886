import { canBeRetried, isUnderWay, isUnfinished, type TeamTask } from "@codex/protocol";
import type { ChatWith } from "../chat-context.ts";
import { type Choice, Select } from "../dialogs/select.ts";
import { plainText } from "@codex/ui-model/terminal";
import { wrap } from "../text/layout.ts";
import { showAgent } from "./agents.ts";
import type { SlashCommand } from "./command.ts";

function actionsFor(task: TeamTask): Choice<"open" | "retry" | "cancel">[] {
  return [
    ...(task.threadId ? [{ key: "o", label: "Show the worker", value: "open" } as const] : []),
    ...(isUnderWay(task) ? [{ key: "c", label: "Cancel it", value: "cancel" } as const] : []),
    ...(canBeRetried(task) ? [{ key: "r", label: "Try it again", value: "retry" } as const] : []),
  ];
}

async function manage(
  chat: ChatWith<"client" | "preferences" | "dialogs" | "notice">,
  threadId: string,
): Promise<void> {
  const { team } = await chat.client.request("team/read", { threadId });
  const choices: Choice<TeamTask | "all">[] = (team?.tasks ?? []).map((value) => ({
    label: value.title,
    detail: value.status,
    value,
  }));
  if (team && isUnfinished(team)) choices.push({ label: "Try all that is left again", value: "all" });
  if (choices.length === 0) return chat.notice("info", "No team has a plan here. /team GOAL starts one.");
  const task = await chat.dialogs.show(new Select({ title: "Tasks", choices }));
  if (!task) return;
  if (task === "all") {
    await chat.client.request("team/task/retry", { threadId });
    return;
  }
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

import type { Thread } from "@codex/protocol";
import type { ChatWith } from "../chat-context.ts";
import { Pager } from "../dialogs/pager.ts";
import { Select } from "../dialogs/select.ts";
import { itemCell } from "../transcript/item-cell.ts";
import { actionCell } from "../transcript/cells/notice.ts";
import type { SlashCommand } from "./command.ts";

/** Pages through what an agent has done so far. */
export async function showAgent(chat: ChatWith<"client" | "preferences" | "dialogs">, threadId: string): Promise<void> {
  const { thread } = await chat.client.request("thread/read", { threadId, includeTurns: true });
  const cells = thread.turns
    .flatMap(({ items }) => items)
    .flatMap((item) => itemCell(item, chat.preferences.reasoning) ?? []);
  await chat.dialogs.show(new Pager(`Agent ${thread.agentNickname ?? ""}`, cells, "end"));
}

function detailOf({ status, agentRole, model }: Thread): string {
  const waits = status.type === "active" && status.activeFlags.length > 0;
  const doing = waits ? "waiting for you" : "working";
  return [status.type === "active" ? doing : "ended", agentRole, model].filter(Boolean).join(" · ");
}

export const agentsCommand: SlashCommand<"client" | "preferences" | "conversation" | "dialogs" | "notice"> = {
  name: "agents",
  aliases: ["agent", "subagents"],
  summary: "show the sub-agents, and open one",
  async run(chat) {
    const { id: threadId } = await chat.conversation.current();
    const { data } = await chat.client.request("thread/agents/list", { threadId });
    if (data.length === 0) return chat.notice("info", "This thread has no sub-agents. Ask for one, or try /team.");
    const choices = data.map(({ depth, thread }) => ({
      label: `${"└ ".repeat(depth - 1)}${thread.agentNickname ?? thread.preview}`,
      detail: detailOf(thread),
      value: thread.id,
    }));
    const picked = await chat.dialogs.show(new Select({ title: "Agents", choices }));
    if (picked) await showAgent(chat, picked);
  },
};

export const trajectoryCommand: SlashCommand<"client" | "conversation" | "dialogs" | "notice"> = {
  name: "trajectory",
  summary: "show each call of this thread, with its time",
  async run(chat) {
    const { id: threadId } = await chat.conversation.current();
    const { data } = await chat.client.request("thread/trajectory/read", { threadId });
    const cells = data.flatMap(({ meta, steps }, index) => [
      actionCell(`Turn ${index + 1}`, meta.outcome, meta.outcome === "completed" ? "good" : "bad"),
      ...steps.map(({ action, input, duration_ms: ms }) =>
        actionCell(`  ${action}`, `${ms ?? "?"} ms ${JSON.stringify(input)}`, "running"),
      ),
    ]);
    if (cells.length === 0) return chat.notice("info", "This thread has no turn yet.");
    await chat.dialogs.show(new Pager("Trajectory", cells, "end"));
  },
};

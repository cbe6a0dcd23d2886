import { goalText, UserError } from "@codex/protocol";
import { goalReplacementText, type ThreadState, unfinishedGoal, visibleText } from "@codex/ui-model";
import type { ChatWith } from "../chat-context.ts";
import { confirm } from "../dialogs/confirm.ts";
import { TextPrompt } from "../dialogs/text-prompt.ts";
import type { SlashCommand } from "./command.ts";

function withoutQuotes(text: string): string {
  return text.replace(/^(["'])((?:(?!\1).)*)\1$/s, "$2");
}

async function askForCommand(chat: ChatWith<"dialogs">): Promise<string[]> {
  const command = await chat.dialogs.show(new TextPrompt({ title: "Which command passes when the goal is reached?" }));
  return command === null ? [] : [command];
}

async function start(chat: ChatWith<"client" | "dialogs">, state: ThreadState, argument: string): Promise<void> {
  const [goal = "", ...given] = argument.split(/\s+--verify[\s=]+/);
  const earlier = unfinishedGoal((await chat.client.request("goal/list", { threadId: state.id })).data);
  if (earlier && !(await confirm(chat, `${visibleText(goalReplacementText(earlier))} Go on?`))) return;
  const verify = given.length > 0 ? given.map(withoutQuotes) : await askForCommand(chat);
  if (verify.length === 0) return;
  const params = { threadId: state.id, goal, verify, replacesId: earlier?.id ?? null };
  state.noteAccepted((await chat.client.request("goal/start", params)).turn.id);
}

export const goalCommand: SlashCommand<"client" | "conversation" | "dialogs" | "showFacts"> = {
  name: "goal",
  summary: "work until a command passes; or pause, resume, cancel",
  argument: "[goal]",
  async run(chat, argument) {
    const state = await chat.conversation.current();
    const action = (["", "pause", "resume", "cancel"] as const).find((word) => word === argument.toLowerCase());
    if (action === undefined) return start(chat, state, argument);
    const [goal] = (await chat.client.request("goal/list", { threadId: state.id })).data;
    if (!goal) throw new UserError("This thread has no goal. Start one with /goal GOAL --verify COMMAND.");
    if (action === "resume")
      return state.noteAccepted((await chat.client.request("goal/resume", { id: goal.id })).turn.id);
    if (action !== "") {
      await chat.client.request(`goal/${action}`, { id: goal.id });
      return;
    }
    const rounds = goal.rounds.map(({ checks }, index): [string, string] => [
      `Round ${index + 1}`,
      checks.map(({ command, exitCode }) => `${command}: ${exitCode === 0 ? "passed" : "failed"}`).join(", "),
    ]);
    chat.showFacts(goalText(goal), [["Goal", goal.goal], ...rounds]);
  },
};

import type { AppServerClient } from "@codex/app-server-client";
import { type Goal, goalText } from "@codex/protocol";
import { print, printJson, printTable, tell } from "./output.ts";

export async function listGoals(client: AppServerClient, json = false): Promise<void> {
  const { data } = await client.request("goal/list", {});
  const rows = data.map(({ id, status, rounds, maxRounds, goal }) => [
    `${id}`,
    status,
    `${rounds.length}/${maxRounds}`,
    goal,
  ]);
  if (json) printJson(data);
  else printTable(rows, "There are no goals.");
}

function printGoal(goal: Goal): void {
  print([goal.goal, goalText(goal), `Thread ${goal.threadId}, in ${goal.cwd}`].join("\n"));
  for (const [index, { report, checks }] of goal.rounds.entries()) {
    print(`\nRound ${index + 1}\n${report}`);
    for (const { command, exitCode, output } of checks)
      print(`$ ${command}  (exit ${exitCode})\n${exitCode === 0 ? "" : output}`.trimEnd());
  }
}

export async function showGoal(client: AppServerClient, id: number, json = false): Promise<void> {
  const { goal } = await client.request("goal/read", { id });
  if (json) printJson(goal);
  else printGoal(goal);
}

export async function stopGoal(client: AppServerClient, id: number, action: "pause" | "cancel"): Promise<void> {
  tell(goalText((await client.request(`goal/${action}`, { id })).goal));
}

import type { AppServerClient } from "@codex/app-server-client";
import { type Goal, goalText } from "@codex/protocol";
import { print, printJson, printTable, tell } from "./output.ts";

export async function listGoals(client: AppServerClient, json = false): Promise<number> {
  const { data } = await client.request("goal/list", {});
  if (json) printJson(data);
  else if (data.length === 0) tell("There are no goals.");
  else
    printTable(
      data.map(({ id, status, rounds, maxRounds, goal }) => [
        String(id),
        status,
        `${rounds.length}/${maxRounds}`,
        goal,
      ]),
    );
  return 0;
}

function printGoal(goal: Goal): void {
  print([goal.goal, goalText(goal), `Thread ${goal.threadId}, in ${goal.cwd}`].join("\n"));
  for (const [index, { report, checks }] of goal.rounds.entries()) {
    print(`\nRound ${index + 1}\n${report}`);
    for (const { command, exitCode, output } of checks)
      print(`$ ${command}  (exit ${exitCode})\n${exitCode === 0 ? "" : output}`.trimEnd());
  }
}

export async function showGoal(client: AppServerClient, id: number, json = false): Promise<number> {
  const { goal } = await client.request("goal/read", { id });
  if (json) printJson(goal);
  else printGoal(goal);
  return 0;
}

export async function stopGoal(client: AppServerClient, id: number, action: "pause" | "cancel"): Promise<number> {
  tell(goalText((await client.request(`goal/${action}`, { id })).goal));
  return 0;
}

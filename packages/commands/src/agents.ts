import type { AppServerClient } from "@codex/app-server-client";
import { goalText } from "@codex/protocol";
import { print, printJson, printTable, tell } from "./output.ts";
import { chosenThread } from "./threads.ts";

export async function printTrajectory(
  client: AppServerClient,
  thread: string | undefined,
  cwd: string,
): Promise<number> {
  printJson(
    (await client.request("thread/trajectory/read", { threadId: await chosenThread(client, thread, cwd) })).data,
  );
  return 0;
}

export async function listRoles(client: AppServerClient, cwd: string, json = false): Promise<number> {
  const { data, warnings } = await client.request("agent/roles/list", { cwd });
  for (const warning of warnings) tell(`warning: ${warning}`);
  if (json) printJson(data);
  else printTable(data.map(({ name, description }) => [name, description]));
  return 0;
}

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

export async function showGoal(client: AppServerClient, id: number, json = false): Promise<number> {
  const { goal } = await client.request("goal/read", { id });
  if (json) printJson(goal);
  else print([goal.goal, goalText(goal), `Thread ${goal.threadId}, in ${goal.cwd}`].join("\n"));
  for (const [index, { report, checks }] of json ? [] : goal.rounds.entries()) {
    print(`\nRound ${index + 1}\n${report}`);
    for (const { command, exitCode, output } of checks)
      print(`$ ${command}  (exit ${exitCode})\n${exitCode === 0 ? "" : output}`.trimEnd());
  }
  return 0;
}

export async function stopGoal(client: AppServerClient, id: number, action: "pause" | "cancel"): Promise<number> {
  tell(goalText((await client.request(`goal/${action}`, { id })).goal));
  return 0;
}

// goal, agents and trajectory.
import type { Command } from "commander";
import { type ExecFlags, runExecWith, withExecFlags } from "./exec-command.ts";
import { collect, filled, givenFlags } from "./flags.ts";
import { folderOf } from "./launch.ts";
import { wholeNumber } from "./limit-flags.ts";
import { runs } from "./runs.ts";

function addGoalOptions(goal: Command): void {
  const start = withExecFlags(goal.command("start <goal>").description("work on a goal until its commands pass"))
    .allowExcessArguments(false)
    .requiredOption(
      "--verify <command>",
      "a command that must pass; repeat the flag for more",
      (value: string, earlier?: string[]) => collect(filled(value), earlier),
    )
    .option("--max-rounds <n>", "fail after this many rounds (default 10)", wholeNumber);
  start.action(async (prompt: string) => {
    const { verify, maxRounds, ...flags } = givenFlags<ExecFlags & { verify: string[]; maxRounds?: number }>(start);
    await runExecWith(flags, { prompt, goal: { verify, maxRounds } });
  });

  const resume = withExecFlags(
    goal.command("resume").description("go on with a goal that was paused, cut off or failed"),
  )
    .allowExcessArguments(false)
    .argument("<id>", "from goal list", wholeNumber);
  resume.action(async (id: number) => {
    const flags = givenFlags<ExecFlags>(resume);
    if (flags.cd !== undefined) resume.error("error: a goal goes on in its own folder, so leave --cd out.");
    await runExecWith(flags, { goal: { id } });
  });
}

export function addAgentCommands(program: Command): void {
  const goal = program.command("goal").description("hand over a goal with commands that check it");
  addGoalOptions(goal);
  const list = goal.command("list").description("list the goals").option("--json", "print one JSON array");
  runs(list, (commands, { client, flags }) => commands.listGoals(client, flags.json));
  const withId = (name: string, description: string): Command =>
    goal.command(name).description(description).argument("<id>", "from goal list", wholeNumber);
  const show = withId("show", "show a goal's rounds").option("--json", "print one JSON object");
  runs(show, (commands, { client, flags, first }) => commands.showGoal(client, Number(first), flags.json));
  for (const [action, description] of [
    ["pause", "stop a goal for now"],
    ["cancel", "cancel a goal"],
  ] as const) {
    const command = withId(action, description);
    runs(command, (commands, { client, first }) => commands.stopGoal(client, Number(first), action));
  }

  const roles = program
    .command("agents")
    .description("list the roles that a sub-agent can have")
    .option("--json", "print one JSON array");
  runs(roles, (commands, { client, flags }) => commands.listRoles(client, folderOf(flags), flags.json));

  const trajectory = program
    .command("trajectory [thread]")
    .description("print a thread's calls as JSON, turn by turn")
    .option("--last", "this folder's newest thread");
  runs<{ last?: boolean }>(trajectory, (commands, { client, flags, args: [thread] }) => {
    const choices = [thread !== undefined, flags.last].filter(Boolean);
    if (choices.length !== 1) trajectory.error("error: name a thread by its id or name, or else add --last.");
    return commands.printTrajectory(client, thread, folderOf(flags));
  });
}

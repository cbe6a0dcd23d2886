// goal, agents and trajectory.
import type { Command } from "commander";
import { type ExecFlags, execOptions, withExecFlags } from "./exec-command.ts";
import { collect, filled, givenFlags } from "./flags.ts";
import { launchOptions } from "./launch.ts";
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
    const { runExec } = await import("@codex/exec");
    process.exitCode = await runExec({ ...execOptions(flags), prompt, goal: { verify, maxRounds } });
  });

  const resume = withExecFlags(
    goal.command("resume").description("go on with a goal that was paused, cut off or failed"),
  )
    .allowExcessArguments(false)
    .argument("<id>", "from goal list", wholeNumber);
  resume.action(async (id: number) => {
    const flags = givenFlags<ExecFlags>(resume);
    if (flags.cd !== undefined) resume.error("error: a goal goes on in its own folder, so leave --cd out.");
    const { runExec } = await import("@codex/exec");
    process.exitCode = await runExec({ ...execOptions(flags), goal: { id } });
  });
}

export function addAgentCommands(program: Command): void {
  const goal = program.command("goal").description("hand over a goal with commands that check it");
  addGoalOptions(goal);
  const list = goal.command("list").description("list the goals").option("--json", "print one JSON array");
  runs(list, (commands, flags) => (client) => commands.listGoals(client, flags.json));
  const withId = (name: string, description: string): Command =>
    goal.command(name).description(description).argument("<id>", "from goal list", wholeNumber);
  const show = withId("show", "show a goal's rounds").option("--json", "print one JSON object");
  runs(show, (commands, flags) => (client) => commands.showGoal(client, Number(show.args[0]), flags.json));
  for (const [action, description] of [
    ["pause", "stop a goal for now"],
    ["cancel", "give a goal up"],
  ] as const) {
    const command = withId(action, description);
    runs(command, (commands) => (client) => commands.stopGoal(client, Number(command.args[0]), action));
  }

  const roles = program
    .command("agents")
    .description("list the roles that a sub-agent can have")
    .option("--json", "print one JSON array");
  runs(roles, (commands, flags) => (client) => commands.listRoles(client, launchOptions(flags).cwd, flags.json));

  const trajectory = program
    .command("trajectory [thread]")
    .description("print a thread's calls as JSON, turn by turn")
    .option("--last", "this folder's newest thread");
  runs<{ last?: boolean }>(trajectory, (commands, flags) => {
    const [thread] = trajectory.args;
    const choices = [thread !== undefined, flags.last].filter(Boolean);
    if (choices.length !== 1) trajectory.error("error: name a thread by its id or name, or else add --last.");
    return (client) => commands.printTrajectory(client, thread, launchOptions(flags).cwd);
  });
}

import { findCodexHome } from "@codex/config";
import type { AgentOptions } from "@codex/eval";
import { type Command, type CommanderError } from "commander";
import { collect, filled, type Flags, givenFlags, refuseGiven, withConfigFlags } from "./flags.ts";
import { launchOptions, server } from "./launch.ts";
import { type LimitFlags, turnLimits, wholeNumber, withLimitFlags } from "./limit-flags.ts";
import { refuseInherited } from "./runs.ts";

interface EvalFlags extends Flags, LimitFlags {
  output: string;
  baseline: string;
  candidate: string;
  agentCommand?: string;
  queue?: string;
}

const PER_SCENARIO = [
  "sandbox",
  "cd",
  "addDir",
  "worktree",
  "trust",
  "image",
  "askForApproval",
  "yolo",
  "fullAuto",
  "dangerouslyBypassApprovalsAndSandbox",
  "remote",
] as const;
const FOR_OUR_AGENT = [
  "config",
  "enable",
  "disable",
  "profile",
  "oss",
  "localProvider",
  "maxSteps",
  "maxCost",
] as const;

function agentOptions(flags: EvalFlags): AgentOptions {
  refuseGiven(flags, PER_SCENARIO, "with codex eval");
  if (flags.agentCommand) refuseGiven(flags, FOR_OUR_AGENT, "with --agent-command");
  const { model, modelProvider } = launchOptions(flags);
  return {
    server: server(flags, "exec"),
    model,
    modelProvider,
    limits: turnLimits(flags),
    agentCommand: flags.agentCommand,
  };
}

function withScenarioFlags(command: Command): Command {
  return command
    .option("--scenarios <file>", "a JSON Lines file of scenarios; by default, the built-in suite", filled)
    .option("--tag <tag>", "only scenarios with this tag; repeat the flag for more", collect)
    .option("--exclude-tag <tag>", "leave out scenarios with this tag", collect);
}

function withAgentFlags(command: Command): Command {
  return withLimitFlags(withConfigFlags(command))
    .option("-m, --model <model>", "the model, where a scenario names none", filled)
    .option("--oss", "use a local model")
    .option("--agent-command <command>", "run another agent: it gets the prompt on standard input", filled)
    .option("--jobs <n>", "how many scenarios run at once", wholeNumber);
}

/** Here a status of 2 means that a scenario failed, so a wrong command line must not have it. */
function failWithOne(error: CommanderError): never {
  process.exit(error.exitCode === 0 ? 0 : 1);
}

export function addEvalCommand(program: Command): void {
  const evaluation = program.command("eval").description("measure an agent on scenarios").exitOverride(failWithOne);
  const place = (url: string): { url: string; codexHome: string } => ({ url, codexHome: findCodexHome(process.env) });
  const action = (
    command: Command,
    run: (module: typeof import("@codex/eval"), flags: EvalFlags) => number | Promise<number>,
  ): void =>
    void command.action(async () => {
      process.exitCode = await run(await import("@codex/eval"), givenFlags(command));
    });

  const run = withAgentFlags(withScenarioFlags(evaluation.command("run").description("run scenarios, and judge them")))
    .requiredOption(
      "--output <file>",
      "write one result a line; a run resumes from the results that the file has",
      filled,
    )
    .option("--summary <file>", "write the totals as JSON", filled)
    .option("--report <file>", "write a report: a page with charts if it ends in .html, else Markdown", filled)
    .option("--repeat <n>", "run each scenario this many times", wholeNumber)
    .option("--fail-fast", "stop at the first failure")
    .option("--queue <url>", "hand the scenarios to workers, through redis://…", filled);
  action(run, ({ runEval }, { queue, ...flags }) => {
    if (queue) refuseGiven(flags, [...FOR_OUR_AGENT, "agentCommand"], "with --queue: give it to the workers");
    return runEval({ ...flags, ...agentOptions(flags), queue: queue === undefined ? undefined : place(queue) });
  });

  const worker = withAgentFlags(evaluation.command("worker").description("run the scenarios that come through a queue"))
    .requiredOption("--queue <url>", "redis://…", filled)
    .option("--allow-full-access", "also run scenarios that ask for no sandbox");
  action(worker, ({ runWorker }, flags) => {
    refuseGiven(flags, ["timeout"], "with a worker: give it to eval run");
    return runWorker({ ...flags, ...agentOptions(flags), queue: place(flags.queue ?? "") });
  });

  const list = withScenarioFlags(evaluation.command("list").description("list scenarios")).option(
    "--json",
    "print one JSON array",
  );
  action(list, ({ listScenarios }, flags) => {
    refuseInherited(list, flags);
    return listScenarios(flags as object);
  });

  const check = withScenarioFlags(
    evaluation.command("check").description("show that scenarios fail untouched and pass with their solutions"),
  );
  action(check, ({ checkScenarios }, flags) => checkScenarios({ ...flags, ...agentOptions(flags) }));

  const compare = evaluation
    .command("compare")
    .description("find the regressions between two outputs")
    .requiredOption("--baseline <file>", "the earlier output", filled)
    .requiredOption("--candidate <file>", "the later output", filled)
    .option("--json", "print one JSON array");
  action(compare, ({ compareResults }, flags) => {
    refuseInherited(compare, flags);
    return compareResults(flags);
  });
}

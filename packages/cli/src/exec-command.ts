import type { ThreadChoice } from "@codex/app-server-client";
import type { ExecOptions } from "@codex/exec";
import { type Command, Option } from "commander";
import {
  collectPorts,
  filled,
  type Flags,
  givenFlags,
  hidden,
  refuseGiven,
  withThreadFlags,
  withVersionFlag,
} from "./flags.ts";
import { bypassesSandbox, launchOptions, server, splitImages } from "./launch.ts";
import { type LimitFlags, turnLimits, withLimitFlags } from "./limit-flags.ts";
import { resumedThread, withResumeFlags } from "./resume-flags.ts";
import { type ReviewFlags, reviewTarget, withReviewFlags } from "./review-target.ts";

export interface ExecFlags extends Flags, LimitFlags {
  skipGitRepoCheck?: boolean;
  ephemeral?: boolean;
  threadSource?: string;
  outputSchema?: string;
  outputLastMessage?: string;
  forwardPort?: number[];
  failOnRefusal?: boolean;
  json?: boolean;
  experimentalJson?: boolean;
  color?: ExecOptions["color"];
  team?: boolean;
  last?: boolean;
  all?: boolean;
}

const TEAM_FLAG = ["--team", "have a planner, workers and a reviewer do the task"] as const;

export function withExecFlags(command: Command): Command {
  return withLimitFlags(withThreadFlags(command))
    .allowExcessArguments()
    .option("--json", "print events as JSON Lines")
    .addOption(hidden("--experimental-json"))
    .option("-o, --output-last-message <file>", "save the final message in this file", filled)
    .option("--forward-port <port>", "make a server in the sandbox reachable on 127.0.0.1", collectPorts)
    .option("--output-schema <file>", "a JSON Schema that the final message must follow")
    .addOption(new Option("--color <when>", "colour in the progress output").choices(["always", "never", "auto"]))
    .option("--fail-on-refusal", "exit with 3 if an edit, a command or another action was refused")
    .option("--ephemeral", "store no thread, and no checkpoint for undo")
    .option("--skip-git-repo-check", "allow a folder that is not in a Git repository")
    .option("--ignore-user-config", "do not read the user's config.toml")
    .option("--ignore-rules", "do not read .rules files")
    .option("--thread-source <label>", "a label to store with a new thread");
}

/** `job` says what the run is to do. */
export async function runExecWith(flags: ExecFlags, job: Partial<ExecOptions>): Promise<void> {
  const { runExec } = await import("@codex/exec");
  process.exitCode = await runExec({
    ...launchOptions(flags),
    server: server(flags, "exec"),
    limits: turnLimits(flags),
    ephemeral: flags.ephemeral,
    threadSource: flags.threadSource,
    skipGitRepoCheck: flags.skipGitRepoCheck ?? bypassesSandbox(flags),
    outputSchemaFile: flags.outputSchema,
    lastMessageFile: flags.outputLastMessage,
    forwardedPorts: flags.forwardPort,
    failOnRefusal: flags.failOnRefusal,
    json: flags.json ?? flags.experimentalJson ?? false,
    color: flags.color ?? "auto",
    ...job,
  });
}

/** A policy in a config file is there for the chat too, so only one on the command line is worth a warning. */
function warnOfAskingPolicy({ askForApproval, config = [] }: ExecFlags): void {
  const warn = (setting: string): boolean =>
    process.stderr.write(`warning: ${setting} has no effect: exec never asks.\n`);
  if (askForApproval && askForApproval !== "never") warn(`--ask-for-approval ${askForApproval}`);
  const override = config.findLast((setting) => /^\s*approval_policy\s*=/.test(setting));
  if (override && !override.includes("never")) warn("-c approval_policy");
}

async function run(command: Command, subcommand?: ThreadChoice["action"]): Promise<void> {
  const resumed = resumedThread(command);
  const action = subcommand ?? (resumed && "resume");
  const given = givenFlags<ExecFlags>(command);
  const { flags, words } = splitImages(given, command);
  const reference = action && !(resumed?.last ?? given.last) ? (resumed?.reference ?? words.shift()) : null;
  if (reference === undefined)
    command.error(`error: name a thread by its id or name, or ${resumed ? "use --continue" : "add --last"}.`);
  if (words.length > 1) command.error(`error: unexpected argument "${words[1]}". Put the whole prompt in quotes.`);
  warnOfAskingPolicy(flags);
  const thread = action && { action, reference, anyFolder: given.all ?? false };
  await runExecWith(flags, { prompt: words[0], thread, team: given.team });
}

function addStoredThreadCommand(exec: Command, action: ThreadChoice["action"], description: string): void {
  const command = exec.command(action).description(description);
  command
    .argument("[thread]", "the thread's id or name")
    .argument("[prompt]", 'the next message; it is read from standard input if this is missing or "-"')
    .option("--last", "take this folder's most recently used thread")
    .option("--all", "with --last, look in every folder");
  withExecFlags(command)
    .option(...TEAM_FLAG)
    .action(() => run(command, action));
}

function addReviewCommand(parent: Command): void {
  const command = withReviewFlags(parent.command("review").description("review changes, and print the findings"));
  withExecFlags(command).action(async () => {
    const flags = givenFlags<ExecFlags & ReviewFlags>(command);
    refuseGiven(flags, ["team"], "with a review");
    const review = reviewTarget(flags, command);
    if (flags.format && (flags.json ?? flags.experimentalJson))
      command.error("error: give --json for events, or --format for one document, not both.");
    const reviewFormat = flags.format === "text" ? undefined : flags.format;
    await runExecWith(flags, { prompt: command.args[0], review, reviewFormat, failOn: flags.failOn });
  });
}

/** The words that select a subcommand of `exec`, or ask for the list of them. Short flags can be run together. */
const CONCERNS_SUBCOMMAND = /^(resume|fork|review|help|--help|-[^-]*h.*)$/;

/** Declaring flags takes time, so given `args` that have no use for the subcommands, it leaves them out. */
export function addExecCommand(program: Command, args?: string[]): void {
  const exec = program.command("exec").alias("e").description("run one task and print the answer");
  exec.argument("[prompt]", 'the task; standard input is added to it, or is the task if this is missing or "-"');
  withResumeFlags(withExecFlags(withVersionFlag(exec)))
    .option(...TEAM_FLAG)
    .helpCommand("help [command]", "print help")
    .action(() => run(exec));
  if (args && !args.some((word) => CONCERNS_SUBCOMMAND.test(word))) return;
  addStoredThreadCommand(exec, "resume", "go on with a stored thread");
  addStoredThreadCommand(exec, "fork", "go on with a copy of a stored thread");
  addReviewCommand(exec);
  addReviewCommand(program);
}

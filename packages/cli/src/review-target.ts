import type { ExecOptions } from "@codex/exec";
import { type Command, InvalidArgumentError, Option } from "commander";
import { filled } from "./flags.ts";

export interface ReviewFlags {
  uncommitted?: boolean;
  base?: string;
  commit?: string;
  title?: string;
  format?: "text" | "json" | "sarif";
  failOn?: number;
  outputSchema?: string;
  image?: string[];
}

function priority(value: string): number {
  const [, digit] = /^P?([0-3])$/i.exec(value.trim()) ?? [];
  if (digit === undefined) throw new InvalidArgumentError("It must be P0, the most urgent, P1, P2 or P3.");
  return Number(digit);
}

export function withReviewFlags(command: Command): Command {
  return command
    .argument("[prompt]", 'what to review, in your own words; "-" reads it from standard input')
    .addOption(new Option("--uncommitted", "staged, unstaged and untracked changes").conflicts(["base", "commit"]))
    .addOption(
      new Option("--base <branch>", "what would be merged into this branch").argParser(filled).conflicts("commit"),
    )
    .option("--commit <sha>", "the changes of one commit", filled)
    .option("--title <title>", "with --commit, a title to show for it")
    .addOption(new Option("--format <format>", "how to print the findings").choices(["text", "json", "sarif"]))
    .option("--fail-on <priority>", "exit with 3 if a finding is at least this urgent: P0, P1, P2 or P3", priority);
}

/** Ends with a usage error unless the command line names exactly one thing to review. */
export function reviewTarget(flags: ReviewFlags, command: Command): ExecOptions["review"] {
  const { uncommitted, base, commit, title } = flags;
  const hasTarget = Boolean(uncommitted ?? base ?? commit);
  if (flags.outputSchema ?? flags.image) command.error("error: a review takes no --output-schema or --image.");
  if (title !== undefined && !commit) command.error("error: --title needs --commit.");
  if (command.args.length !== (hasTarget ? 0 : 1)) {
    command.error("error: give one of --uncommitted, --base BRANCH, --commit SHA, or a prompt in quotes.");
  }
  if (base) return { type: "baseBranch", branch: base };
  if (commit) return { type: "commit", sha: commit, title };
  return uncommitted ? { type: "uncommittedChanges" } : "prompt";
}

import type { TuiOptions } from "@codex/tui";
import type { Command } from "commander";
import { type Flags, givenFlags, hidden, withThreadFlags, withVersionFlag } from "./flags.ts";
import { approvalPolicy, launchOptions, server, splitImages } from "./launch.ts";
import { resumedThread, withResumeFlags } from "./resume-flags.ts";

interface ChatFlags extends Flags {
  plain?: boolean;
  last?: boolean;
  all?: boolean;
  includeNonInteractive?: boolean;
}

type StoredAction = "resume" | "fork";

let chatted = false;

/** For the launcher, which keeps a code cache for the chat. */
export const hasChatted = (): boolean => chatted;

function withChatFlags(command: Command): Command {
  const approvalFlag = command.options.find((option) => option.long === "--ask-for-approval");
  if (approvalFlag) Object.assign(approvalFlag.hideHelp(false), { description: "when to ask before acting" });
  return (
    command
      .option("--plain", "for screen readers: words in place of symbols, and no redrawn output")
      // Both ask for what the chat always does.
      .addOption(hidden("--no-alt-screen"))
      .addOption(hidden("--no-daemon"))
  );
}

async function run(command: Command, subcommand?: StoredAction): Promise<void> {
  const resumed = resumedThread(command);
  const action = subcommand ?? (resumed && "resume");
  const given = givenFlags<ChatFlags>(command);
  const last = resumed?.last ?? given.last;
  const { flags, words } = splitImages(given, command);
  const reference = action && !last ? (resumed?.reference ?? words.shift() ?? null) : null;
  if (words.length > 1)
    command.error(`error: unexpected argument "${words[1]}". Put the whole prompt in quotes, or see codex --help.`);
  const scope = { anyFolder: given.all ?? false, anySource: given.includeNonInteractive ?? false };
  const options: TuiOptions = {
    ...launchOptions(flags),
    approvalPolicy: approvalPolicy(flags),
    server: server(flags, "cli"),
    isRemote: flags.remote !== undefined,
    prompt: words[0],
    thread: action && { action, reference, picks: reference === null && !last, ...scope },
    plain: given.plain,
  };
  const { runTui } = await import("@codex/tui");
  process.exitCode = await runTui(options);
  chatted = true;
}

function addStoredThreadCommand(program: Command, action: StoredAction, description: string): void {
  const command = program.command(action).description(description);
  command
    .argument("[thread]", "its id or name; without one, choose from a list")
    .argument("[prompt]", "the next message")
    .option("--last", "take this folder's most recently used thread")
    .option("--all", "look in every folder")
    .option("--include-non-interactive", "also look among the threads of codex exec");
  withChatFlags(withThreadFlags(withVersionFlag(command)))
    .allowExcessArguments()
    .action(() => run(command, action));
}

/** `program` has the thread flags already. */
export function addChatCommands(program: Command): void {
  withResumeFlags(withChatFlags(program.argument("[prompt]", "the first message of a chat"))).action(() =>
    run(program),
  );
  addStoredThreadCommand(program, "resume", "chat in a stored thread");
  addStoredThreadCommand(program, "fork", "chat in a copy of a stored thread");
}

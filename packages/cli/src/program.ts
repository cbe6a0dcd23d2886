import type { Command } from "commander";
import { addAddOnCommands } from "./add-on-commands.ts";
import { addAgentCommands } from "./agent-commands.ts";
import { addAppServerCommand } from "./app-server-command.ts";
import { addChatCommands } from "./chat-command.ts";
import { addBridgeCommands } from "./bridge-commands.ts";
import { addExecpolicyCommand } from "./execpolicy-command.ts";
import { arrangeHelp } from "./help.ts";
import { addHostsCommand } from "./hosts-command.ts";
import { addMemoryCommand } from "./memory-command.ts";
import { addEvalCommand } from "./eval-command.ts";
import { addExecCommand } from "./exec-command.ts";
import { CodexCommand } from "./codex-command.ts";
import { addCompletionCommands } from "./completion.ts";
import { addInspectCommands } from "./inspect-commands.ts";
import { refuseCommands, withThreadFlags, withVersionFlag } from "./flags.ts";
import { addMcpCommands } from "./mcp-commands.ts";
import { addSetupCommands } from "./setup-commands.ts";
import { addSandboxCommand } from "./sandbox-command.ts";
import { addSandboxSetupCommand } from "./sandbox-setup-command.ts";
import { addThreadCommands } from "./thread-commands.ts";
import { addUndoCommands } from "./undo-commands.ts";
import { addWebCommand } from "./web-command.ts";
import { addWorktreeCommand } from "./worktree-command.ts";

/** Codex CLI's commands that this program lacks. */
const REFUSED = {
  app: "needs OpenAI's desktop app: use codex web",
  apply: "needs OpenAI's cloud",
  cloud: "needs OpenAI's cloud",
  "exec-server": "is not supported: run codex app-server --listen on that machine, and connect with --remote",
  "migrate-nfs-db": "is not supported: it changes Codex CLI's own databases",
  "migrate-rollouts": "is not supported: threads open as they are stored",
  "remote-control": "needs OpenAI's cloud: use codex app-server --listen, and connect with --remote",
  update: "is not supported: install the new version as you did this one",
};

/** Commands that have to start quickly. For these, the others are not even declared. */
const QUICK = new Map<string | undefined, (program: Command, args: string[]) => void>([
  ["exec", addExecCommand],
  ["app-server", addAppServerCommand],
]);

function withAdvice(message: string): string {
  if (/'-c, --config .*argument missing/.test(message))
    return `${message.trimEnd()}. To go on with the newest thread, use --continue.\n`;
  // Commander only counts the extra words.
  if (!message.startsWith("error: too many arguments")) return message;
  return `${message.trimEnd()} Put a phrase in quotes, or see --help.\n`;
}

export function buildProgram(args: string[] = []): Command {
  const program = new CodexCommand("codex")
    .description("A coding agent for the terminal, for any model.")
    .helpOption("-h, --help", "print help")
    .enablePositionalOptions()
    .configureOutput({ outputError: (message, write) => write(withAdvice(message)) })
    .exitOverride();
  withThreadFlags(withVersionFlag(program));
  const addOnly = QUICK.get(args[0]);
  if (addOnly) addOnly(program, args);
  else addAllCommands(program);
  return program;
}

function addAllCommands(program: Command): void {
  addChatCommands(program);
  addExecCommand(program);
  addWebCommand(program);
  addAgentCommands(program);
  addEvalCommand(program);
  addUndoCommands(program);
  addThreadCommands(program);
  addWorktreeCommand(program);
  addExecpolicyCommand(program);
  addHostsCommand(program);
  addMemoryCommand(program);
  addSetupCommands(program);
  addMcpCommands(program);
  addAddOnCommands(program);
  addAppServerCommand(program);
  addBridgeCommands(program);
  addSandboxCommand(program);
  addSandboxSetupCommand(program);
  addInspectCommands(program);
  addCompletionCommands(program);
  refuseCommands(program, REFUSED);
  arrangeHelp(program);
  // The chat judges its own words. This comes last, or every command would inherit it and drop words in silence.
  program.allowExcessArguments();
}

import { Command } from "commander";
import { addAddOnCommands } from "./add-on-commands.ts";
import { addAppServerCommand } from "./app-server-command.ts";
import { addChatCommands } from "./chat-command.ts";
import { addBridgeCommands } from "./bridge-commands.ts";
import { addHistoryCommands } from "./history-commands.ts";
import { addMemoryCommand } from "./memory-command.ts";
import { addAgentCommands } from "./goal-command.ts";
import { addEvalCommand } from "./eval-command.ts";
import { addExecCommand } from "./exec-command.ts";
import { withThreadFlags, withVersionFlag } from "./flags.ts";
import { addMcpCommands } from "./mcp-commands.ts";
import { addSetupCommands } from "./setup-commands.ts";
import { addSandboxCommand } from "./sandbox-command.ts";

export function buildProgram(): Command {
  const program = new Command("codex")
    .description("A coding agent for the terminal, for any model.")
    .helpOption("-h, --help", "print help")
    .enablePositionalOptions()
    .exitOverride();
  withThreadFlags(withVersionFlag(program));
  addChatCommands(program);
  addExecCommand(program);
  addAgentCommands(program);
  addEvalCommand(program);
  addHistoryCommands(program);
  addMemoryCommand(program);
  addSetupCommands(program);
  addMcpCommands(program);
  addAddOnCommands(program);
  addAppServerCommand(program);
  addBridgeCommands(program);
  addSandboxCommand(program);
  return program;
}

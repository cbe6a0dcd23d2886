import { UserError } from "@codex/protocol";
import type { Command } from "commander";
import { type Flags, givenFlags, refuseGiven, withThreadFlags } from "./flags.ts";
import { approvalPolicy, launchOptions, server } from "./launch.ts";

const COMMANDS = [
  { name: "acp", description: "serve an editor over the Agent Client Protocol", source: "vscode" },
  { name: "mcp-server", description: "offer the agent as a tool over MCP", source: "appServer" },
  { name: "proto", description: "take submissions and print events, as JSON Lines", source: "appServer" },
] as const;
type BridgeCommand = (typeof COMMANDS)[number];
type BridgeFlags = Flags & { login?: boolean };

async function run({ name, source }: BridgeCommand, flags: BridgeFlags, refused: (keyof Flags)[]): Promise<void> {
  refuseGiven(flags, refused, `with ${name}`);
  const options = { ...launchOptions(flags), approvalPolicy: approvalPolicy(flags), server: server(flags, source) };
  if (flags.login) {
    if (!process.stdin.isTTY || !process.stdout.isTTY)
      throw new UserError("--login needs a terminal. From a script, use codex login --with-api-key.");
    const { runTui } = await import("@codex/tui");
    process.exitCode = await runTui({ ...options, isRemote: flags.remote !== undefined, onlyLogsIn: true });
    return;
  }
  const { bridges } = await import("@codex/bridges");
  await bridges[name](options);
}

export function addBridgeCommands(program: Command): void {
  for (const spec of COMMANDS) {
    const refused: (keyof Flags)[] = ["image", "addDir", "worktree", "trust"];
    // An editor names the folder of each session.
    if (spec.name === "acp") refused.push("cd");
    const command = withThreadFlags(program.command(spec.name).description(spec.description));
    if (spec.name === "acp") command.option("--login", "log in on this terminal, and exit");
    for (const option of command.options) {
      if (refused.some((name) => name === option.attributeName())) option.hideHelp();
    }
    command.action(() => run(spec, givenFlags<BridgeFlags>(command), refused));
  }
}

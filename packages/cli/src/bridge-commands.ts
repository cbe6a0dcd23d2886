import type { bridges } from "@codex/bridges";
import type { SessionSource } from "@codex/protocol";
import type { Command } from "commander";
import { type Flags, givenFlags, refuseGiven, withThreadFlags } from "./flags.ts";
import { approvalPolicy, launchOptions, server } from "./launch.ts";

interface BridgeCommand {
  name: string;
  bridge: keyof typeof bridges;
  description: string;
  source: SessionSource;
}

const COMMANDS: BridgeCommand[] = [
  { name: "acp", bridge: "acp", description: "serve an editor over the Agent Client Protocol", source: "vscode" },
  { name: "mcp-server", bridge: "mcp", description: "offer the agent as a tool over MCP", source: "appServer" },
  {
    name: "proto",
    bridge: "proto",
    description: "take submissions and print events, as JSON Lines",
    source: "appServer",
  },
];

async function run({ name, bridge, source }: BridgeCommand, flags: Flags, refused: (keyof Flags)[]): Promise<void> {
  refuseGiven(flags, refused, `with ${name}`);
  const options = { ...launchOptions(flags), approvalPolicy: approvalPolicy(flags), server: server(flags, source) };
  const { bridges } = await import("@codex/bridges");
  await bridges[bridge](options);
}

export function addBridgeCommands(program: Command): void {
  for (const spec of COMMANDS) {
    // An editor names the folder of each session.
    const refused: (keyof Flags)[] = [
      "image",
      "addDir",
      "worktree",
      "trust",
      ...(spec.bridge === "acp" ? ["cd" as const] : []),
    ];
    const command = withThreadFlags(program.command(spec.name).description(spec.description));
    for (const option of command.options) {
      if (refused.some((name) => name === option.attributeName())) option.hideHelp();
    }
    command.action(() => run(spec, givenFlags(command), refused));
  }
}

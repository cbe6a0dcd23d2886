import { findCodexHome } from "@codex/config";
import type { Command } from "commander";
import { givenFlags, refuseCommands } from "./flags.ts";

const ACTIONS = [
  ["start", "start the server, unless it is running"],
  ["restart", "stop the server, and start it again"],
  ["stop", "stop the server and its running turns"],
  ["version", "print the server's version and this program's, as JSON"],
] as const;

export function addDaemonCommand(appServer: Command): void {
  const daemon = appServer.command("daemon").description("keep a server in the background, for --remote unix://");
  for (const [action, description] of ACTIONS) {
    const command = daemon.command(action).description(description);
    command.action(async () => {
      if (Object.keys(givenFlags(command)).length > 0) {
        command.error("error: the daemon takes no flags. It reads config.toml, and clients choose the rest.");
      }
      const { Daemon } = await import("@codex/commands");
      await new Daemon(findCodexHome(process.env))[action]();
    });
  }
  refuseCommands(daemon, {
    bootstrap: "is not supported: use codex app-server daemon start",
    update: "is not supported: install the new version, then use codex app-server daemon restart",
    "enable-remote-control": "needs OpenAI's cloud",
    "disable-remote-control": "needs OpenAI's cloud",
  });
}

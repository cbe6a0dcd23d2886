import { StopSignals } from "@codex/app-server-client";
import type { Command } from "commander";
import { type Flags, givenFlags, withConfigFlags } from "./flags.ts";
import { configFlags } from "./launch.ts";

async function serve(command: Command): Promise<void> {
  const flags = givenFlags<Flags>(command);
  const { AppServer, serveStdio } = await import("@codex/app-server");
  await serveStdio(new AppServer({ source: "vscode", flags: configFlags(flags) }), new StopSignals().stop);
}

export function addAppServerCommand(program: Command): void {
  const appServer = program.command("app-server").description("serve editors and other clients over JSON-RPC");
  withConfigFlags(appServer).action(() => serve(appServer));
}

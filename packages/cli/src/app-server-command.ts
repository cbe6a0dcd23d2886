import { resolve } from "node:path";
import { defaultSocketPath, proxyToSocketFile, StopSignals } from "@codex/app-server-client";
import { findCodexHome } from "@codex/config";
import type { ConfigFlags } from "@codex/protocol";
import type { Command } from "commander";
import { addDaemonCommand } from "./daemon-command.ts";
import { filled, type Flags, givenFlags, refuseFlags, refuseGiven, withConfigFlags } from "./flags.ts";
import { addGenerateCommands } from "./generate-commands.ts";
import { approvalPolicy, configFlags, launchOptions } from "./launch.ts";
import { authOptions, listenAddress, type ListenFlags, withListenFlags } from "./listen-flags.ts";

const NEEDS_CLOUD = "needs OpenAI's cloud";
const REFUSED: Record<string, string> = {
  "--startup-sign-out": NEEDS_CLOUD,
  "--startup-oauth": NEEDS_CLOUD,
  "--startup-client-info <json>": NEEDS_CLOUD,
  "--print-startup-config": NEEDS_CLOUD,
  "--cloud-skills-snapshot <path>": NEEDS_CLOUD,
  "--code-mode-host <url>": "is not supported: tools run where the server does",
};

/** Some clients put flags such as `-s read-only` before `app-server`. They become the defaults of every thread. */
export function serverConfig(flags: Flags, name = "app-server"): ConfigFlags {
  const perThread = ["cd", "addDir", "image", "worktree", "trust"] as const;
  refuseGiven(flags, perThread, `with ${name}: its clients choose that for each thread`);
  refuseGiven(
    flags,
    ["remote", "remoteAuthTokenEnv"],
    `with ${name}. To listen on an address, use app-server --listen`,
  );
  const { model, modelProvider, sandbox } = launchOptions(flags);
  const defaults = {
    model,
    model_provider: modelProvider,
    sandbox_mode: sandbox,
    approval_policy: approvalPolicy(flags),
  };
  const overrides = Object.entries(defaults).flatMap(([key, value]) =>
    value ? `${key}=${JSON.stringify(value)}` : [],
  );
  return configFlags({ ...flags, config: [...(flags.config ?? []), ...overrides] });
}

async function serve(command: Command): Promise<void> {
  const flags = givenFlags<Flags & ListenFlags>(command);
  const address = listenAddress(flags, command);
  const auth = authOptions(flags, command);
  if (auth && !address) command.error("error: --ws-auth needs --listen with a ws:// or unix:// address.");
  const { AppServer, serveSockets, serveStdio } = await import("@codex/app-server");
  const server = new AppServer({ source: "vscode", flags: serverConfig(flags) });
  const { stop } = new StopSignals();
  if (!address) return serveStdio(server, stop);
  const onListening = (url: string): void => void process.stderr.write(`codex app-server listening on: ${url}\n`);
  await serveSockets(server, { address, auth, stop, onListening });
}

async function proxy(command: Command): Promise<void> {
  const flags = givenFlags<Flags & { sock?: string }>(command);
  refuseGiven(flags, ["config", "enable", "disable", "profile"], "with proxy: the running server has its own config");
  await proxyToSocketFile(resolve(flags.sock ?? defaultSocketPath(findCodexHome(process.env))));
}

export function addAppServerCommand(program: Command): void {
  const appServer = program.command("app-server").description("serve editors and other clients over JSON-RPC");
  refuseFlags(withListenFlags(withConfigFlags(appServer)), REFUSED)
    .option("--analytics-default-enabled", "editors pass this; there are no analytics to turn on")
    .helpCommand("help [command]", "print help")
    .action(() => serve(appServer));
  withConfigFlags(appServer.command("proxy"))
    .description("join standard input and output to a server's Unix socket")
    .option("--sock <path>", "the socket's path; by default, the one that --listen unix:// uses", filled)
    .action((_: unknown, command: Command) => proxy(command));
  addDaemonCommand(appServer);
  addGenerateCommands(appServer);
}

import { join, resolve } from "node:path";
import { openInBrowser, StopSignals } from "@codex/app-server-client";
import { distFolder } from "@codex/host";
import { fileErrorReason, UserError } from "@codex/protocol";
import { type Command, InvalidArgumentError } from "commander";
import { serverConfig } from "./app-server-command.ts";
import { filled, type Flags, givenFlags, withConfigFlags } from "./flags.ts";

interface WebFlags extends Flags {
  port?: number;
  open?: boolean;
}

function portNumber(value: string): number {
  if (!/^\d{1,5}$/.test(value) || Number(value) > 65_535)
    throw new InvalidArgumentError("It must be a number up to 65535. With 0, any free port is taken.");
  return Number(value);
}

function enter(folder: string): void {
  try {
    process.chdir(folder);
  } catch (error) {
    throw new UserError(`Cannot work in ${resolve(folder)}: ${fileErrorReason(error)}.`);
  }
}

async function serve(command: Command): Promise<void> {
  const { cd, port, open = true, ...flags } = givenFlags<WebFlags>(command);
  if (cd !== undefined) enter(cd);
  const { AppServer, serveWorkbench } = await import("@codex/app-server");
  const server = new AppServer({ source: "vscode", flags: serverConfig(flags, "web") });
  await serveWorkbench(server, {
    folder: join(distFolder(), "web"),
    port,
    stop: new StopSignals().stop,
    onListening(url, singleUseUrl) {
      process.stdout.write(`${url}\n`);
      process.stderr.write(
        "Whoever has this address can run commands as you. Ctrl+C stops the server and its turns.\n",
      );
      if (open) openInBrowser(singleUseUrl);
    },
  });
}

export function addWebCommand(program: Command): void {
  const web = program.command("web").description("work in the browser");
  withConfigFlags(web)
    .option("--port <number>", "listen on this port of 127.0.0.1", portNumber)
    .option("--no-open", "only print the address")
    .option("-C, --cd <folder>", "start new threads in this folder", filled)
    .action(() => serve(web));
}

import { mkdirSync, openSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { AppServerClient, defaultSocketPath, overSocket } from "@codex/app-server-client";
import { isRunning, startDetached } from "@codex/host";
import { type Result, storageFailure, UserError, VERSION } from "@codex/protocol";
import { printJson } from "./output.ts";

const TIMEOUT_MS = 20_000;
const POLL_MS = 50;

function openLog(path: string): number {
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    return openSync(path, "w", 0o600);
  } catch (error) {
    throw new UserError(`Cannot write ${path}: ${storageFailure(error)}`);
  }
}

async function waitUntil(isDone: () => Promise<boolean> | boolean): Promise<boolean> {
  const deadline = Date.now() + TIMEOUT_MS;
  while (!(await isDone())) {
    if (Date.now() > deadline) return false;
    await sleep(POLL_MS);
  }
  return true;
}

/** An app-server in the background, on the usual socket. Each action prints one JSON object. */
export class Daemon {
  readonly #codexHome: string;
  readonly #socketPath: string;

  constructor(codexHome: string) {
    this.#codexHome = codexHome;
    this.#socketPath = defaultSocketPath(codexHome);
  }

  async start(): Promise<void> {
    const wasRunning = (await this.#identify()) !== null;
    if (!wasRunning) await this.#launch();
    await this.#report(wasRunning ? "alreadyRunning" : "started");
  }

  async stop(): Promise<void> {
    await this.#report((await this.#end()) ? "stopped" : "notRunning");
  }

  async restart(): Promise<void> {
    await this.#end();
    await this.#launch();
    await this.#report("restarted");
  }

  async version(): Promise<void> {
    if (!(await this.#identify())) throw new UserError("No server is running. Use codex app-server daemon start.");
    await this.#report("running");
  }

  async #report(status: string): Promise<void> {
    const { pid, version } = (await this.#identify()) ?? {};
    printJson({ status, pid, socketPath: this.#socketPath, cliVersion: VERSION, appServerVersion: version });
  }

  /** The server is asked for its pid, because one from a file may have passed to another process. */
  async #identify(): Promise<Result<"server/read"> | null> {
    const transport = overSocket({ address: { path: this.#socketPath } });
    const client = await AppServerClient.connect(transport, { name: "codex_cli" }).catch(() => null);
    try {
      return (await client?.request("server/read", {})) ?? null;
    } catch {
      throw new UserError(`Another program's server listens on ${this.#socketPath}. Stop it with that program.`);
    } finally {
      await client?.close();
    }
  }

  async #launch(): Promise<void> {
    const logPath = join(dirname(this.#socketPath), "daemon.log");
    const child = await startDetached(process.execPath, [process.argv[1] ?? "", "app-server", "--listen", "unix://"], {
      cwd: homedir(),
      env: { ...process.env, CODEX_HOME: this.#codexHome },
      stderr: openLog(logPath),
    });
    await waitUntil(async () => child.exitCode !== null || (await this.#identify()) !== null);
    if (await this.#identify()) return;
    child.kill();
    throw new UserError(`The server did not start. ${readFileSync(logPath, "utf8").trim()}`);
  }

  /** False if none was running. */
  async #end(): Promise<boolean> {
    const server = await this.#identify();
    if (!server) return false;
    if (server.pid <= 1)
      throw new UserError(
        "The server is its container's first process, so it cannot be stopped from here. Stop the container.",
      );
    process.kill(server.pid, "SIGTERM");
    if (await waitUntil(() => !isRunning(server.pid))) return true;
    throw new UserError(`The server, process ${server.pid}, has not stopped. End it with kill -9.`);
  }
}

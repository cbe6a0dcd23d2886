// The SDK's own stdio transport ends only the first process, and a server is often a launcher with children.
import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { launchEnvironment } from "@codex/config";
import { ProcessTree, runningTrees, spawnProgram } from "@codex/host";
import { errorMessage, LineSplitter, MAX_MESSAGE_MB, MessageRate, parseJson, UserError } from "@codex/protocol";
import type { JSONRPCMessage, Transport } from "@modelcontextprotocol/client";
import { programPlace, type ServerSettings, type ServerEnvironment } from "../settings.ts";
import { normalizedMessage } from "./normalize.ts";
import { isSpecType } from "./sdk.lazy.ts";

const END_OF_INPUT_GRACE_MS = 100;
const TERM_GRACE_MS = 1000;
const LAST_OUTPUT_MS = 50;
const KEPT_ERROR_CHARACTERS = 600;

/** Null for other text: many servers print a banner. */
function messageIn(line: string): JSONRPCMessage | null {
  if (!line.startsWith("{")) return null;
  const message = normalizedMessage(parseJson(line));
  return isSpecType.JSONRPCMessage(message) ? message : null;
}

export class StdioTransport implements Transport {
  onclose?: () => void;
  onmessage?: (message: JSONRPCMessage) => void;
  readonly #settings: ServerSettings;
  readonly #environment: ServerEnvironment;
  #running: { child: ChildProcessWithoutNullStreams; tree: ProcessTree; exited: Promise<unknown> } | undefined;
  #closing: Promise<void> | undefined;
  #ending: string | null = null;
  #errorOutput = "";

  constructor(settings: ServerSettings, environment: ServerEnvironment) {
    this.#settings = settings;
    this.#environment = environment;
  }

  /** Why the server exited, with the end of its error output. Null while it runs. */
  get ending(): string | null {
    const said = this.#errorOutput.trim();
    return this.#ending && (said ? `${this.#ending} It said: ${said}` : this.#ending);
  }

  async start(): Promise<void> {
    const { config, cwd } = this.#settings;
    if (!existsSync(cwd)) throw new UserError(`Its folder ${cwd} does not exist.`);
    const { command = "", args = [] } = config;
    const env = launchEnvironment([command, ...args], programPlace(this.#settings, this.#environment));
    const child = spawnProgram(command, args, { cwd, env, detached: true }) as ChildProcessWithoutNullStreams;
    if (child.pid === undefined) {
      const error = await new Promise((resolve) => child.once("error", resolve));
      throw new UserError(`${config.command} could not be run (${errorMessage(error)}).`);
    }
    const tree = new ProcessTree(child.pid);
    runningTrees().add(tree);
    const exited = new Promise((resolve) => child.once("exit", resolve));
    this.#running = { child, tree, exited };
    child.once("exit", (code, signal) => {
      tree.noteLeaderExit();
      this.#ending ??= signal ? `It was ended by ${signal}.` : `It exited with status ${code}.`;
      setTimeout(() => void this.close(), LAST_OUTPUT_MS).unref();
    });
    this.#listen(child);
  }

  send(message: JSONRPCMessage): Promise<void> {
    this.#running?.child.stdin.write(`${JSON.stringify(message)}\n`);
    return Promise.resolve();
  }

  close(): Promise<void> {
    this.#closing ??= this.#stop().then(() => this.onclose?.());
    return this.#closing;
  }

  #listen(child: ChildProcessWithoutNullStreams): void {
    const rate = new MessageRate();
    const giveUp = (what: string): void => {
      this.#ending ??= `It sent ${what}.`;
      child.stdout.destroy();
      void this.close();
    };
    const lines = new LineSplitter({
      line: (text) => {
        if (!rate.admits()) return giveUp(MessageRate.EXCESS);
        const message = messageIn(text);
        if (message) this.onmessage?.(message);
      },
      tooLong: () => giveUp(`a message of more than ${MAX_MESSAGE_MB} MB`),
    });
    child.stdout.on("data", (chunk: Buffer) => lines.push(chunk));
    child.stderr.setEncoding("utf8").on("data", (text: string) => {
      this.#errorOutput = (this.#errorOutput + text).slice(-KEPT_ERROR_CHARACTERS);
    });
    // A broken pipe shows as the exit that follows it.
    child.stdin.on("error", () => {});
  }

  async #stop(): Promise<void> {
    if (!this.#running) return;
    const { child, tree, exited } = this.#running;
    const exitOrTimeout = (ms: number): Promise<unknown> => Promise.race([exited, sleep(ms, null, { ref: false })]);
    // The check records each descendant while it can still be traced through its parent.
    if (tree.isAlive()) {
      child.stdin.end();
      await exitOrTimeout(END_OF_INPUT_GRACE_MS);
      if (tree.signal("SIGTERM")) await exitOrTimeout(TERM_GRACE_MS);
      tree.signal("SIGKILL");
    }
    runningTrees().delete(tree);
    for (const pipe of [child.stdin, child.stdout, child.stderr]) pipe.destroy();
  }
}

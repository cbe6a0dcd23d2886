import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { dirname } from "node:path";
import { installedProgram, IS_WINDOWS, SYSTEM_PATH } from "@codex/host";
import type { Methods } from "./program.ts";

/** A process that holds the library. It takes back what it granted when it is closed, or when the agent dies. */
export class RuntimeHelper {
  readonly #child: ChildProcess;

  constructor() {
    const program = installedProgram("codex-runtime.mjs");
    const env = IS_WINDOWS ? { ...process.env, NODE_OPTIONS: "" } : { PATH: SYSTEM_PATH, HOME: process.env.HOME };
    const options = { cwd: dirname(program), env, execArgv: [], detached: true, windowsHide: true };
    this.#child = fork(program, { ...options, stdio: ["ignore", "ignore", "ignore", "ipc"] }).on("error", () => {});
    this.#child.unref();
  }

  /** For a call that leaves nothing to take back. */
  static async callOnce<Name extends keyof Methods>(
    name: Name,
    ...args: Parameters<Methods[Name]>
  ): Promise<Awaited<ReturnType<Methods[Name]>>> {
    const helper = new RuntimeHelper();
    try {
      return await helper.call(name, ...args);
    } finally {
      helper.close();
    }
  }

  get isAlive(): boolean {
    return this.#child.connected;
  }

  /** Calls must not overlap. */
  async call<Name extends keyof Methods>(
    name: Name,
    ...args: Parameters<Methods[Name]>
  ): Promise<Awaited<ReturnType<Methods[Name]>>> {
    const ended = new AbortController();
    const onEnd = (): void => ended.abort();
    if (!this.isAlive) onEnd();
    this.#child.once("disconnect", onEnd).send([name, ...args], () => {});
    this.#child.channel?.ref();
    const [answer] = (await once(this.#child, "message", { signal: ended.signal }).catch(() => [
      { error: "@anthropic-ai/sandbox-runtime could not be run; install codex again" },
    ])) as [{ result: Awaited<ReturnType<Methods[Name]>>; error?: string }];
    this.#child.off("disconnect", onEnd).channel?.unref();
    if (answer.error !== undefined) throw new Error(answer.error.replace(/\.$/, ""));
    return answer.result;
  }

  close(): void {
    if (this.isAlive) this.#child.disconnect();
  }
}

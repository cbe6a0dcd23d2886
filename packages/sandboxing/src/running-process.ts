import type { ChildProcess } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { clockMs, lazy } from "@codex/protocol";
import type { Launch } from "./backend.ts";
import type { Channel, TerminalSize } from "./channel.ts";
import { exitStatus } from "./exit-status.ts";
import { ProcessTree } from "./process-tree.ts";

const GRACE_MS = 1000;
const POLL_MS = 20;

/** Commands have sessions of their own, so nothing else would end them when we exit. */
export const runningTrees = lazy(() => {
  const trees = new Set<ProcessTree>();
  process.on("exit", () => {
    for (const tree of trees) tree.signal("SIGKILL", { spareLeader: false });
  });
  return trees;
});

export class RunningProcess {
  /**
   * The exit code, or 128 plus the number of the signal that ended it. It settles after the last output, and does not
   * wait for background children.
   */
  readonly exited: Promise<number>;
  readonly #channel: Channel;
  readonly #tree: ProcessTree;
  readonly #supervised: boolean;
  readonly #hasInit: boolean;
  #stopping: Promise<void> | undefined;

  constructor(child: ChildProcess, launch: Launch, channel: Channel) {
    this.#channel = channel;
    this.#tree = new ProcessTree(child.pid ?? 0);
    this.#supervised = launch.supervised;
    this.#hasInit = launch.hasInit;
    runningTrees().add(this.#tree);
    this.exited = this.#awaitExit(child, launch);
    // Whoever awaits it still gets a rejection.
    this.exited.catch(() => {});
  }

  /** Sends input. It is dropped if the process has no input or has ended. */
  write(data: string | Uint8Array): void {
    this.#channel.write(data);
  }

  closeInput(): void {
    this.#channel.closeInput();
  }

  /** Only for a process with a terminal. */
  resize(size: TerminalSize): void {
    this.#channel.resize(size);
  }

  /** What Ctrl-C does, for a process with no terminal. */
  interrupt(): void {
    this.#tree.signal("SIGINT", { spareLeader: this.#supervised });
  }

  /** After the exit: true if it left background processes, which `stop` ends. A sandbox takes them along by itself. */
  hasLeftovers(): boolean {
    return !this.#supervised && this.#tree.groupExists();
  }

  /** Ends the process and all that it started: TERM, then KILL for what outlasts the grace period. Never rejects. */
  stop(): Promise<void> {
    this.#stopping ??= this.#terminate();
    return this.#stopping;
  }

  /** Ends the process and all that it started, with no grace period. */
  kill(): void {
    this.#tree.signal("SIGKILL", { spareLeader: false });
  }

  async #terminate(): Promise<void> {
    const deadline = clockMs() + GRACE_MS;
    const ended = this.exited.catch(() => {});
    // If the sandbox's init is all there is, the command has not started and needs no grace.
    const signalled = this.#tree.signal("SIGTERM", { spareLeader: this.#supervised });
    if (signalled > (this.#hasInit ? 1 : 0)) {
      await Promise.race([ended, sleep(GRACE_MS, undefined, { ref: false })]);
      while (clockMs() < deadline && this.#tree.isAlive()) await sleep(POLL_MS);
    }
    this.#tree.signal("SIGKILL", { spareLeader: false });
    await ended;
  }

  async #awaitExit(child: ChildProcess, launch: Launch): Promise<number> {
    const exitCode = await exitStatus(child);
    this.#tree.noteLeaderExit();
    runningTrees().delete(this.#tree);
    await this.#channel.finish();
    launch.release?.();
    return exitCode;
  }
}

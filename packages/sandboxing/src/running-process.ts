import { setTimeout as sleep } from "node:timers/promises";
import { sendSignal } from "@codex/host";
import { clockMs } from "@codex/protocol";
import { type Activity, activityOf } from "./activity.ts";
import type { Job } from "./backend.ts";
import type { Channel, TerminalSize } from "./channel.ts";
import { portsOf } from "./linux/tcp.ts";

const GRACE_MS = 1000;
const POLL_MS = 20;

type Streams = Pick<Channel, "write" | "closeInput" | "resize" | "finish">;

export class RunningProcess {
  /**
   * The exit code, or 128 plus the number of the signal that ended it. It settles after the last output, and does not
   * wait for background children.
   */
  readonly exited: Promise<number>;
  readonly #job: Job;
  readonly #channel: Streams;
  #stopping: Promise<void> | undefined;

  constructor(job: Job, channel: Streams) {
    this.#job = job;
    this.#channel = channel;
    this.exited = job.exited.finally(() => channel.finish());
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
    this.#job.signal("SIGINT");
  }

  /** What its processes are doing now. Null where the system does not tell. */
  activity(): Activity | null {
    return activityOf(this.#job.pids());
  }

  /** The TCP ports on which its processes listen, as far as the system tells. */
  async ports(): Promise<number[]> {
    return this.#job.ports?.() ?? portsOf(this.#job.pids());
  }

  /** Stops its processes, and gives a function that continues them. */
  freeze(): () => void {
    // The second signal reaches a process that was forked during the first.
    this.#job.signal("SIGSTOP");
    this.#job.signal("SIGSTOP");
    return () => {
      // A shell that woke before its child would take the child for suspended.
      for (const pid of this.#job.pids().toReversed()) if (pid > 1) sendSignal(pid, "SIGCONT");
      this.#job.signal("SIGCONT");
    };
  }

  /** After the exit: true if it left background processes, which `stop` ends. */
  hasLeftovers(): boolean {
    return this.#job.hasLeftovers();
  }

  /** The paths for which the sandbox's `beforeWrite` has said no since the last call. */
  takeRefusedWrites(): string[] {
    return this.#job.takeRefusedWrites?.() ?? [];
  }

  /** Ends the process and all that it started: TERM, then KILL for what outlasts the grace period. Never rejects. */
  stop(): Promise<void> {
    this.#stopping ??= this.#terminate();
    return this.#stopping;
  }

  /** Ends the process and all that it started, with no grace period. */
  kill(): void {
    this.#job.signal("SIGKILL");
  }

  async #terminate(): Promise<void> {
    const deadline = clockMs() + GRACE_MS;
    const ended = this.exited.catch(() => {});
    this.#job.signal("SIGTERM");
    await Promise.race([ended, sleep(GRACE_MS, undefined, { ref: false })]);
    while (clockMs() < deadline && this.#job.isAlive()) await sleep(POLL_MS);
    this.kill();
    await ended;
  }
}

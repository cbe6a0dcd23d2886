// Starts one sandbox's commands. The library ends each with the process that started it, and that process with the agent. The
// clean-up program waits outside, on a pipe that only the agent holds open.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import type { Socket } from "node:net";
import { constants } from "node:os";
import { dirname } from "node:path";
import type { Writable } from "node:stream";
import { exitStatus, installedProgram, IS_WINDOWS } from "@codex/host";
import type { Command, SandboxJob, Streams, Supervision } from "../backend.ts";
import { CLEANUP_PROGRAM } from "../linux/supervisor.ts";
import { spawnCommand } from "../spawned-job.ts";

export class RuntimeSupervisor implements Supervision {
  readonly #cleaner: ChildProcess;
  readonly #jobs = new Set<SandboxJob>();
  #sent = "";

  private constructor(cleaner: ChildProcess) {
    this.#cleaner = cleaner;
  }

  static async start(): Promise<RuntimeSupervisor> {
    const program = installedProgram(CLEANUP_PROGRAM);
    const options = { cwd: dirname(program), env: {}, detached: true, windowsHide: true };
    const cleaner = spawn(process.execPath, [program, "later"], { ...options, stdio: ["pipe", "ignore", "ignore"] });
    await once(cleaner, "spawn");
    (cleaner.stdin as Socket).on("error", () => {}).unref();
    cleaner.unref();
    return new RuntimeSupervisor(cleaner);
  }

  get isUsable(): boolean {
    return this.#cleaner.exitCode === null && this.#cleaner.signalCode === null;
  }

  /**
   * On Windows the command is put in no job object of ours, since the library's command has to break away into its own.
   * `input` takes the place of the child's own input, if that is relayed.
   */
  async run(
    command: Command,
    { files, terminal, prefix = [], channel }: Streams,
    input?: Writable,
  ): Promise<SandboxJob> {
    const argv = [...prefix, ...command.argv];
    const stdio = [...(channel?.stdio ?? files)];
    if (input) stdio[0] = "ignore";
    const child = spawnCommand({ ...command, argv }, stdio, { ownSession: terminal !== "inherited" });
    if (child.pid === undefined) await once(child, "spawn");
    channel?.attach({ stdin: input ?? child.stdin, stdout: child.stdout, stderr: child.stderr });
    let stoppedBy: NodeJS.Signals | undefined;
    const exited = exitStatus(child).then((status) => {
      this.#jobs.delete(job);
      return IS_WINDOWS && stoppedBy ? 128 + constants.signals[stoppedBy] : status;
    });
    const job: SandboxJob = {
      exited,
      gone: exited.then(() => true),
      isAlive: () => this.#jobs.has(job),
      pids: () => [],
      signal(signal) {
        stoppedBy ??= signal;
        child.kill(IS_WINDOWS ? "SIGKILL" : signal);
      },
    };
    this.#jobs.add(job);
    return job;
  }

  setCleanupPlan(text: string): void {
    if (text !== this.#sent) this.#cleaner.stdin?.write(`${JSON.stringify(text)}\n`);
    this.#sent = text;
  }

  async killAll(): Promise<void> {
    this.killAllNow();
    await Promise.all([...this.#jobs].map(({ gone }) => gone));
  }

  killAllNow(): void {
    for (const job of this.#jobs) job.signal("SIGKILL");
  }

  handOver(): void {
    this.#cleaner.stdin?.end();
  }

  close(): void {
    this.#cleaner.kill("SIGKILL");
  }
}

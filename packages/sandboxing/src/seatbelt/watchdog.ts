// Keeps track of one sandbox's jobs on macOS. A shell outside the sandbox waits on a pipe that only the agent holds open. If
// the agent is killed, the shell hands the last of what it was sent to the clean-up program.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import type { Socket } from "node:net";
import { installedProgram, sendSignal, SYSTEM_PATH } from "@codex/host";
import type { Command, SandboxJob, Streams, Supervision } from "../backend.ts";
import { CLEANUP_PROGRAM } from "../linux/supervisor.ts";
import { spawnCommand } from "../spawned-job.ts";
import { PolledJob } from "./job.ts";

/** Two lines, since the agent may die halfway through the last. */
const SCRIPT = String.raw`lines=$(tail -n 2); printf '%s\n' "$lines" | "$@"`;

export class Watchdog implements Supervision {
  readonly #shell: ChildProcess;
  readonly #jobs = new Set<PolledJob>();
  #cleanupPlan = "";
  #sent = "";

  private constructor(shell: ChildProcess) {
    this.#shell = shell;
  }

  static async start(): Promise<Watchdog> {
    const cleanup = [process.execPath, installedProgram(CLEANUP_PROGRAM), "jobs"];
    const shell = spawn("/bin/sh", ["-c", SCRIPT, "codex-watchdog", ...cleanup], {
      cwd: "/",
      env: { PATH: SYSTEM_PATH },
      detached: true,
      stdio: ["pipe", "ignore", "ignore"],
    });
    await once(shell, "spawn");
    (shell.stdin as Socket).on("error", () => {}).unref();
    shell.unref();
    return new Watchdog(shell);
  }

  get isUsable(): boolean {
    return this.#shell.exitCode === null && this.#shell.signalCode === null;
  }

  async run(command: Command, mark: string, { files, terminal, prefix = [] }: Streams): Promise<SandboxJob> {
    const marked = { ...command, argv: [...prefix, ...command.argv], env: { ...command.env, [mark]: "1" } };
    const child = spawnCommand(marked, files, { ownSession: terminal !== "inherited" });
    if (child.pid === undefined) await once(child, "spawn");
    const job: PolledJob = new PolledJob(child, mark, () => {
      if (!job.isAlive()) this.#jobs.delete(job);
      this.#send();
    });
    this.#jobs.add(job);
    this.#send();
    return job;
  }

  async pids(): Promise<number[]> {
    const lists = await Promise.all([...this.#jobs].map(({ tree }) => tree.refresh()));
    return lists.flatMap((pids) => pids ?? []);
  }

  setCleanupPlan(text: string): void {
    this.#cleanupPlan = text;
    this.#send();
  }

  killAll(): Promise<void> {
    return Promise.resolve(this.killAllNow());
  }

  killAllNow(): void {
    for (const { tree } of this.#jobs) tree.killNow();
  }

  handOver(): void {
    this.#shell.stdin?.end();
  }

  close(): void {
    const { pid = 0, stdin } = this.#shell;
    if (pid > 1 && this.isUsable) sendSignal(-pid, "SIGKILL");
    stdin?.destroy();
  }

  #send(): void {
    const line = JSON.stringify({ trees: [...this.#jobs].map(({ tree }) => tree.state), plan: this.#cleanupPlan });
    if (line !== this.#sent) this.#shell.stdin?.write(`${line}\n`);
    this.#sent = line;
  }
}

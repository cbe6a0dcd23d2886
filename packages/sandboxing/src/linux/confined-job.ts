// One command in a Linux sandbox. Its parent is a confined helper, which waits for it and for all that it leaves behind.
import { resolve } from "node:path";
import { descendantsOf, isExecutable, killDescendants, signalDescendants } from "@codex/host";
import type { Command, SandboxJob, Streams } from "../backend.ts";
import type { Batch } from "./helper/batch.ts";
import { blockSignals, type Helper, keepChildren } from "./helper/helper.ts";
import { PR_SET_CHILD_SUBREAPER } from "./supervisor.ts";

const TIOCSCTTY = 0x540e;
const [P_ALL, WNOHANG, WEXITED, WNOWAIT, WALL] = [0, 1, 4, 0x1000000, 0x40000000];
const [CANNOT_EXECUTE, KILLED] = [126, 137];
const DEFAULT_PATH = "/usr/local/bin:/usr/bin:/bin";

export class ConfinedJob implements SandboxJob {
  readonly exited: Promise<number>;
  readonly gone: Promise<boolean>;
  readonly #parent: Helper;

  private constructor(parent: Helper, pid: number) {
    this.#parent = parent;
    let onExit: (code: number) => void = () => {};
    this.exited = new Promise((settle) => (onExit = settle));
    this.gone = this.#reap(pid, onExit).finally(() => onExit(KILLED));
  }

  /** Takes over `parent`. */
  static async start(parent: Helper, command: Command, streams: Streams): Promise<ConfinedJob> {
    try {
      const pid = await parent.run((batch) => {
        batch.call("prctl", PR_SET_CHILD_SUBREAPER, 1);
        keepChildren(batch, true);
        return batch.fork(
          () => becomeCommand(batch, command, streams),
          () => {
            const message = Buffer.from(`The sandbox could not start the command in ${command.cwd}.\n`);
            batch.attempt("write", 2, message, message.length);
            batch.call("exit_group", CANNOT_EXECUTE);
          },
        );
      });
      return new ConfinedJob(parent, pid.value);
    } catch (error) {
      parent.close();
      throw error;
    }
  }

  /** The helper that all of the job's processes descend from, or -1 once they have ended. */
  get parentPid(): number {
    return this.#parent.isAlive ? this.#parent.pid : -1;
  }

  isAlive(): boolean {
    return this.#parent.isAlive;
  }

  pids(): number[] {
    return descendantsOf(this.parentPid);
  }

  signal(signal: NodeJS.Signals): void {
    if (signal === "SIGKILL") void killDescendants(() => this.parentPid);
    else signalDescendants(this.parentPid, signal);
  }

  async #reap(pid: number, onExit: (code: number) => void): Promise<boolean> {
    try {
      for (let hasExited = false; ;) {
        const { ended, status, others } = await this.#parent.run(waitForChild, { isBackground: hasExited });
        if (others.value < 0) this.#parent.close();
        if (ended.value === pid && !hasExited) {
          hasExited = true;
          onExit(exitCodeOf(status.value));
        }
        if (others.value < 0) return true;
      }
    } catch {
      this.#parent.close();
      return false;
    }
  }
}

function waitForChild(batch: Batch): Record<"ended" | "status" | "others", { value: number }> {
  const status = batch.store(Buffer.alloc(4));
  const ended = batch.attempt("wait4", -1, status.address, WALL);
  // This fails only if no child is left.
  const others = batch.attempt("waitid", P_ALL, 0, Buffer.alloc(128), WEXITED | WNOHANG | WNOWAIT | WALL);
  return { ended, status, others };
}

/** As a shell reports it. */
function exitCodeOf(status: number): number {
  const signal = status & 0x7f;
  return signal === 0 ? (status >> 8) & 0xff : 128 + signal;
}

function becomeCommand(batch: Batch, { argv, cwd, env }: Command, { files, terminal }: Streams): void {
  for (const [stream, file] of files.entries()) batch.call("dup3", batch.receive(file), stream, 0);
  if (terminal !== "inherited") batch.call("setsid");
  if (terminal === "own") batch.call("ioctl", 0, TIOCSCTTY, 0);
  batch.call("chdir", cwd);
  blockSignals(batch, false);

  const variables = Object.entries({ ...env, PWD: cwd }).filter(([, value]) => value !== undefined);
  const environment = batch.store(batch.strings(variables.map(([name, value]) => `${name}=${value}`))).address;
  const words = batch.strings(argv);
  const program = findProgram(argv[0] ?? "", cwd, env.PATH ?? DEFAULT_PATH);
  if (program) batch.attempt("execve", program, words, environment);
  // The shell runs a script that has no `#!` line, and says why anything else cannot be executed.
  const prefix = batch.strings(["sh", "-c", 'exec "$@"', "sh"]).subarray(0, -8);
  batch.call("execve", "/bin/sh", Buffer.concat([prefix, words]), environment);
}

function findProgram(name: string, cwd: string, searchPath: string): string | undefined {
  if (name.includes("/")) return name;
  return searchPath
    .split(":")
    .map((folder) => resolve(cwd, folder, name))
    .find(isExecutable);
}

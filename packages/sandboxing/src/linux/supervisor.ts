// The helper at the top of one sandbox. It stays outside, adopts every orphan, and cleans up if the agent is killed.
import { closeSync, ftruncateSync, writeSync } from "node:fs";
import { anonymousFile, installedProgram, killDescendants, killDescendantsNow } from "@codex/host";
import { CONTROL } from "./helper/executable.ts";
import { blockSignals, Helper } from "./helper/helper.ts";

export const PR_SET_CHILD_SUBREAPER = 36;
export const CLEANUP_PROGRAM = "codex-cleanup";

let first: Promise<Helper> | undefined;

/** All other helpers are copies of one, since spawning a program from Node takes milliseconds. */
export async function firstHelper(): Promise<Helper> {
  const known = first;
  const helper = await known?.catch(() => null);
  if (helper?.isAlive) return helper;
  if (first === known) first = Helper.spawn();
  return first ?? firstHelper();
}

export class Supervisor {
  /** An unconfined helper below the supervisor, which all else in the sandbox descends from. */
  readonly child: Helper;
  readonly #helper: Helper;
  readonly #cleanupPlan = anonymousFile();
  #written = "";

  private constructor(helper: Helper, child: Helper) {
    this.#helper = helper;
    this.child = child;
    const waiting = helper.run(
      (batch) => {
        const cleanupPlan = batch.receive(this.#cleanupPlan);
        // The agent sends nothing more, so this read returns when the agent has died or hung up.
        batch.attempt("read", CONTROL, Buffer.alloc(1), 1);
        batch.call("dup3", cleanupPlan, 0, 0);
        blockSignals(batch, false);
        const argv = batch.strings([process.execPath, installedProgram(CLEANUP_PROGRAM)]);
        batch.call("execve", process.execPath, argv, batch.strings([]));
      },
      { isBackground: true },
    );
    waiting.catch(() => {});
  }

  /**
   * A session of its own lets the supervisor outlive a signal to the agent's group. That is not possible for a command
   * on the user's terminal.
   */
  static async start({ ownSession }: { ownSession: boolean }): Promise<Supervisor> {
    const helper = await (
      await firstHelper()
    ).fork((batch) => {
      if (ownSession) batch.call("setsid");
      batch.call("prctl", PR_SET_CHILD_SUBREAPER, 1);
    });
    try {
      return new Supervisor(helper, await helper.fork());
    } catch (error) {
      helper.close();
      throw error;
    }
  }

  /** -1 once it has ended, since the number may then be another process's. */
  get pid(): number {
    return this.#helper.isAlive ? this.#helper.pid : -1;
  }

  get isUsable(): boolean {
    return this.child.isAlive && this.pid > 1;
  }

  /** Sets what the clean-up program reads on its input. */
  setCleanupPlan(text: string): void {
    if (text === this.#written) return;
    this.#written = text;
    ftruncateSync(this.#cleanupPlan, writeSync(this.#cleanupPlan, text, 0));
  }

  killAll(): Promise<void> {
    return killDescendants(() => this.pid);
  }

  killAllNow(): void {
    killDescendantsNow(this.pid);
  }

  handOver(): void {
    this.child.close();
    this.#helper.close();
    closeSync(this.#cleanupPlan);
  }

  /** Ends the supervisor with no clean-up. */
  close(): void {
    this.child.close();
    this.#helper.kill();
    closeSync(this.#cleanupPlan);
  }
}

// One command on macOS, where no process can adopt orphans. So its processes are looked for until none is left.
import type { ChildProcess } from "node:child_process";
import { exitStatus, ProcessTree } from "@codex/host";
import type { SandboxJob } from "../backend.ts";

const POLL_MS = 1000;
const AFTER_SIGNAL_MS = 20;

export class PolledJob implements SandboxJob {
  readonly exited: Promise<number>;
  readonly gone: Promise<boolean>;
  readonly tree: ProcessTree;
  readonly #onChange: () => void;
  #onGone: () => void = () => {};
  #pids: number[];
  #timer: NodeJS.Timeout | undefined;
  #hasExited = false;
  #isKilled = false;
  #isGone = false;

  /** `child` has the variable `mark`. `onChange` is called when more may be known of its processes. */
  constructor(child: ChildProcess, mark: string, onChange: () => void) {
    this.tree = new ProcessTree(child.pid ?? 0, mark);
    this.#pids = [child.pid ?? 0];
    this.#onChange = onChange;
    this.gone = new Promise((settle) => (this.#onGone = () => settle(true)));
    this.exited = exitStatus(child).finally(() => {
      this.#hasExited = true;
      this.tree.noteLeaderExit();
      return this.#look();
    });
    this.#lookIn(POLL_MS);
  }

  isAlive(): boolean {
    return !this.#isGone;
  }

  /** As of the last look. */
  pids(): number[] {
    return this.#pids;
  }

  signal(signal: NodeJS.Signals): void {
    if (this.#isGone) return;
    this.#isKilled ||= signal === "SIGKILL";
    this.tree.signal(signal);
    this.#lookIn(AFTER_SIGNAL_MS);
  }

  #lookIn(delayMs: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => void this.#look(), delayMs).unref();
  }

  async #look(): Promise<void> {
    const hadExited = this.#hasExited;
    const pids = await this.tree.refresh();
    if (this.#isGone) return;
    this.#pids = pids ?? [];
    this.#isGone = hadExited && (pids ? pids.length === 0 : !this.tree.groupExists());
    if (this.#isGone) {
      clearTimeout(this.#timer);
      this.#onGone();
    } else {
      // One may have forked after it was listed.
      if (this.#isKilled) this.tree.signal("SIGKILL");
      this.#lookIn(POLL_MS);
    }
    this.#onChange();
  }
}

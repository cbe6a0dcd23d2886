// Checks of edits run beside the turn, so that a slow server delays no result.
import { setTimeout as sleep } from "node:timers/promises";
import type { FileEdit } from "@codex/tools";

/** A first check includes the server's start. A server that was late is not waited for until it has been quick again. */
const WAIT_MS = { first: 3000, usual: 1000 };

export const INTRODUCED = "Your edits introduced errors:";

type RunCheck = (edits: FileEdit[], signal: AbortSignal) => Promise<string>;

interface Check {
  edits: FileEdit[];
  stopper: AbortController;
  done: Promise<void>;
  /** Set once it is done. */
  report?: string;
}

/** Each file from before its first edit to after its last. */
function merged(earlier: FileEdit[], later: FileEdit[]): FileEdit[] {
  const byPath = new Map(earlier.map((edit) => [edit.path, edit]));
  for (const edit of later) byPath.set(edit.path, { ...edit, before: (byPath.get(edit.path) ?? edit).before });
  return [...byPath.values()];
}

/** One server's check whose report the model has not got yet. */
export class BackgroundCheck {
  #check: Check | undefined;
  #waitMs = WAIT_MS.first;

  /**
   * Gives the report if it comes quickly. An earlier check that is unreported becomes part of this one, since these edits
   * may have fixed what it found. `run` must not reject.
   */
  async start(edits: FileEdit[], run: RunCheck, signal: AbortSignal): Promise<string> {
    const earlier = this.#check;
    earlier?.stopper.abort();
    const all = merged(earlier?.edits ?? [], edits);
    const stopper = new AbortController();
    const startedAt = performance.now();
    const done = run(all, stopper.signal).then((report) => {
      if (stopper.signal.aborted) return;
      check.report = report;
      if (isFirst || performance.now() - startedAt < WAIT_MS.usual) this.#waitMs = WAIT_MS.usual;
    });
    const check: Check = { edits: all, stopper, done };
    const [waitMs, isFirst] = [this.#waitMs, this.#waitMs === WAIT_MS.first];
    this.#check = check;
    this.#waitMs = 0;
    return this.take(waitMs, signal);
  }

  /** The report, once. Empty if there is none within `waitMs`. */
  async take(waitMs: number, signal: AbortSignal): Promise<string> {
    const check = this.#check;
    if (!check) return "";
    if (waitMs > 0) await Promise.race([check.done, sleep(waitMs, undefined, { signal, ref: false }).catch(() => {})]);
    if (check.report === undefined || this.#check !== check) return "";
    this.#check = undefined;
    return check.report;
  }

  cancel(): void {
    this.#check?.stopper.abort();
    this.#check = undefined;
  }
}

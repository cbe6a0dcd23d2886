import { errorCode } from "@codex/protocol";

const TIMEOUT_MS = 5000;
const POLL_MS = 10;

/** Waits for the other end of one non-blocking pipe. The total is short, since no signal is handled meanwhile. */
export class PipeRetry {
  #waitedMs = 0;

  /** Repeats `attempt` while it fails with `code`. Throws once the time is spent. */
  retry<T>(code: "EAGAIN" | "ENXIO", attempt: () => T): T {
    for (; this.#waitedMs < TIMEOUT_MS; this.#waitedMs += POLL_MS) {
      try {
        return attempt();
      } catch (error) {
        if (errorCode(error) !== code) throw error;
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, POLL_MS);
      }
    }
    throw new Error(`it is a pipe whose other end did not finish within ${TIMEOUT_MS / 1000} s`);
  }
}

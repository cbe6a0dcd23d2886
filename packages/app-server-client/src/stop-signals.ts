import { constants } from "node:os";
import { exitWithin } from "./forced-exit.ts";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/**
 * Turns a signal, or the loss of standard output, into an orderly stop. A second signal ends the process at once, and
 * so does a stop that takes too long.
 */
export class StopSignals {
  /** The status with which a shell reports the signal. Null until one has come. */
  exitStatus: number | null = null;
  readonly #aborter = new AbortController();

  constructor() {
    for (const name of SIGNALS) process.on(name, () => this.#onSignal(name));
    process.stdout.on("error", () => this.#begin("SIGPIPE"));
  }

  get stop(): AbortSignal {
    return this.#aborter.signal;
  }

  #onSignal(name: NodeJS.Signals): void {
    if (this.exitStatus !== null) process.exit(this.exitStatus);
    this.#begin(name);
  }

  #begin(name: NodeJS.Signals): void {
    if (this.exitStatus !== null) return;
    this.exitStatus = 128 + constants.signals[name];
    exitWithin(0, this.exitStatus);
    this.#aborter.abort();
  }
}

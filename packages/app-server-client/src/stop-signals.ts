import { closeSync } from "node:fs";
import { constants } from "node:os";
import { tryOr } from "@codex/protocol";
import { exitWithin } from "./forced-exit.ts";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/**
 * Turns a signal, or the loss of standard output, into an orderly stop. A second SIGINT or SIGTERM ends the process at
 * once, and so does a stop that takes too long. A closed window brings a failed write and several hang-ups, in any order.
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

  /** For a terminal whose input has ended. Its SIGHUP may come after nothing is left to keep the process running, or never. */
  noteHangUp(): void {
    this.#begin("SIGHUP");
    // Node aborts as it exits if it cannot restore a terminal's settings. It passes over a closed descriptor.
    process.on("exit", () => [0, 1, 2].forEach((descriptor) => tryOr(() => closeSync(descriptor), undefined)));
  }

  #onSignal(name: NodeJS.Signals): void {
    if (this.exitStatus !== null && name !== "SIGHUP") process.exit(this.exitStatus);
    this.#begin(name);
  }

  #begin(name: NodeJS.Signals): void {
    if (this.exitStatus !== null) return;
    this.exitStatus = 128 + constants.signals[name];
    exitWithin(0, this.exitStatus);
    this.#aborter.abort();
  }
}

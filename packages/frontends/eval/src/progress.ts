import { plainText } from "@codex/ui-model/terminal";
import type { Row } from "./results.ts";

const BAR_CELLS = 30;
const ERASE_LINE = "\r\u001b[K";

/** A line for each result on standard error and, on a terminal, a bar below them. */
export class Progress {
  readonly #total: number;
  #done = 0;
  #failed = 0;

  constructor(total: number) {
    this.#total = total;
    this.#drawBar();
  }

  add({ scenario_id: id, passed, failures, elapsed_ms: ms }: Row): void {
    this.#done++;
    if (!passed) this.#failed++;
    const reason = passed ? "" : `: ${failures[0]?.split("\n")[0]?.slice(0, 160)}`;
    this.say(`${passed ? "pass" : "FAIL"}  ${id} (${(ms / 1000).toFixed(1)} s)${reason}`);
    this.#drawBar();
  }

  say(text: string): void {
    process.stderr.write(`${process.stderr.isTTY ? ERASE_LINE : ""}${plainText(text)}\n`);
  }

  #drawBar(): void {
    if (!process.stderr.isTTY || this.#done === this.#total) return;
    const bar = "█".repeat((this.#done / this.#total) * BAR_CELLS).padEnd(BAR_CELLS, "░");
    process.stderr.write(`${bar} ${this.#done} of ${this.#total}, ${this.#failed} failed`);
  }
}

import { cutToLength } from "@codex/protocol";

const HEAD_LINES = 10;
const TAIL_LINES = 20;
const MAX_LINE_LENGTH = 400;

/** The lines that the model has not seen. Of too many, the first and the last are kept. */
export class Backlog {
  #lines: string[] = [];
  #dropped = 0;
  #partial = "";

  get isEmpty(): boolean {
    return this.#lines.length === 0;
  }

  /** Returns how many lines `text` completed. */
  append(text: string): number {
    const lines = (this.#partial + text).split("\n");
    // One more than a line may hold, so that the cut is noticed.
    this.#partial = (lines.pop() ?? "").slice(0, MAX_LINE_LENGTH + 2);
    for (const line of lines) this.#add(line.replace(/\r$/, ""));
    return lines.length;
  }

  take(): string[] {
    const lines = this.#lines;
    if (this.#dropped > 0) lines.splice(HEAD_LINES, 0, `[${this.#dropped} lines left out]`);
    this.#lines = [];
    this.#dropped = 0;
    return lines;
  }

  #add(line: string): void {
    if (line.trim() === "") return;
    this.#lines.push(line.length > MAX_LINE_LENGTH ? `${cutToLength(line, MAX_LINE_LENGTH)}…` : line);
    if (this.#lines.length <= HEAD_LINES + TAIL_LINES) return;
    this.#lines.splice(HEAD_LINES, 1);
    this.#dropped++;
  }
}

import { gapMark, OutputBuffer } from "../output-buffer.ts";
import { KIND, kindOf } from "./line-kinds.ts";
import { plainText } from "./plain-text.ts";

export const MAX_LOG_MB = 8;
const HALF = (MAX_LOG_MB * 2 ** 20) / 2;
const MAX_EXCERPTS = 50;
const CONTEXT_LINES = { before: 4, after: 20 };
const MAX_EXCERPT_LENGTH = 4000;
/** Looking for these costs far less than splitting a flood into lines. */
const HINTS = ["FAIL", "rror", "panic", "not ok", "●"];

/** Keeps a log whole up to a limit. Past the limit it keeps both ends, and the first failures between them. */
export class LogBuffer {
  readonly #ends = new OutputBuffer(2 * HALF);
  readonly #excerpts: { offset: number; text: string }[] = [];
  #bytes = 0;

  get bytes(): number {
    return this.#bytes;
  }

  get isWhole(): boolean {
    return this.#bytes <= 2 * HALF;
  }

  append(chunk: Buffer): void {
    this.#ends.append(chunk);
    const mayBeDropped = this.#bytes + chunk.length > HALF - MAX_EXCERPT_LENGTH;
    if (mayBeDropped && this.#excerpts.length < MAX_EXCERPTS && HINTS.some((hint) => chunk.includes(hint)))
      this.#keepFailures(chunk);
    this.#bytes += chunk.length;
  }

  /** The start and the end alone. */
  ends(maxBytes: number): string {
    return this.#ends.text(maxBytes);
  }

  text(): string {
    if (this.isWhole) return this.#ends.text();
    const dropped = this.#excerpts.filter(({ offset }) => offset < this.#bytes - HALF);
    const [head, tail] = this.#ends.halves();
    const middle = dropped.map(({ text }) => `${text}\n[…]\n`).join("");
    return head + gapMark(this.#bytes - 2 * HALF) + middle + tail;
  }

  #keepFailures(chunk: Buffer): void {
    const lines = plainText(chunk.toString()).split("\n");
    for (let index = 0; index < lines.length && this.#excerpts.length < MAX_EXCERPTS; index++) {
      if (kindOf(lines[index] ?? "") !== KIND.failure) continue;
      const excerpt = lines.slice(Math.max(index - CONTEXT_LINES.before, 0), index + CONTEXT_LINES.after + 1);
      this.#excerpts.push({ offset: this.#bytes, text: excerpt.join("\n").slice(0, MAX_EXCERPT_LENGTH) });
      index += CONTEXT_LINES.after;
    }
  }
}

import { gapMark, OutputBuffer } from "../output-buffer.ts";
import { KIND, kindOf } from "./line-kinds.ts";
import { plainText } from "./plain-text.ts";

const MAX_BYTES = 8 * 2 ** 20;
/** What is used of each end of a longer log. Making text of more would multiply the memory that a flood takes. */
export const END_KB = 256;
const END_BYTES = END_KB * 1024;
const MAX_EXCERPTS = 50;
const CONTEXT_LINES = { before: 4, after: 20 };
const MAX_EXCERPT_LENGTH = 4000;
/** Looking for these costs far less than splitting a flood into lines. */
const HINTS = ["FAIL", "rror", "panic", "not ok", "●"];

/** Keeps a log whole up to a limit. Past the limit it keeps both ends, and the first failures between them. */
export class LogBuffer {
  readonly #ends = new OutputBuffer(MAX_BYTES);
  readonly #excerpts: { offset: number; text: string }[] = [];
  #bytes = 0;

  get bytes(): number {
    return this.#bytes;
  }

  get isWhole(): boolean {
    return this.#bytes <= MAX_BYTES;
  }

  append(chunk: Buffer): void {
    this.#ends.append(chunk);
    const mayBeDropped = this.#bytes + chunk.length > END_BYTES;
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
    const dropped = this.#excerpts.filter(({ offset }) => offset < this.#bytes - END_BYTES);
    const [head, tail] = this.#ends.endsOf(END_BYTES);
    const middle = dropped.map(({ text }) => `${text}\n[…]\n`).join("");
    return head.toString() + gapMark(this.#bytes - head.length - tail.length) + middle + tail.toString();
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

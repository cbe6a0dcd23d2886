export type Piece = { kind: "text" | "inside"; text: string } | { kind: "open" | "close" };

/** How much of the end of `text` could be the start of `mark`. */
function partialMatchLength(text: string, mark: string): number {
  for (let length = Math.min(mark.length - 1, text.length); length > 0; length--) {
    if (text.endsWith(mark.slice(0, length))) return length;
  }
  return 0;
}

/** Splits streamed text at `<tag>` and `</tag>`. The outcome does not depend on where the deltas were cut. */
export class TagSplitter {
  readonly #tag: string;
  #pending = "";
  #inside = false;

  constructor(tag: string) {
    this.#tag = tag;
  }

  push(delta: string): Piece[] {
    const pieces: Piece[] = [];
    this.#pending += delta;
    for (;;) {
      const mark = this.#inside ? `</${this.#tag}>` : `<${this.#tag}>`;
      const index = this.#pending.indexOf(mark);
      if (index === -1)
        return [...pieces, ...this.#take(this.#pending.length - partialMatchLength(this.#pending, mark))];
      pieces.push(...this.#take(index), { kind: this.#inside ? "close" : "open" });
      this.#pending = this.#pending.slice(mark.length);
      this.#inside = !this.#inside;
    }
  }

  /** Gives what was held back, and closes a tag that was left open. */
  end(): Piece[] {
    const rest = this.#take(this.#pending.length);
    return this.#inside ? [...rest, { kind: "close" }] : rest;
  }

  #take(length: number): Piece[] {
    const text = this.#pending.slice(0, length);
    this.#pending = this.#pending.slice(length);
    return text === "" ? [] : [{ kind: this.#inside ? "inside" : "text", text }];
  }
}

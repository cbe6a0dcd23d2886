// What a search of threads means. The server finds a message with it, and a front end marks the same places.

const MAX_TERMS = 20;

export type TextRange = [start: number, end: number];

/** In any letter case, and with any space or line break between its words. */
function patternOf(term: string): RegExp {
  const words = term.split(/\s+/).map((word) => word.replaceAll(/[\\^$.*+?()[\]{}|/]/g, "\\$&"));
  return new RegExp(words.join("\\s+"), "giu");
}

/** A text matches if it has every term. A term is a word, or a phrase in double quotes. */
export class SearchQuery {
  readonly words: string[];
  readonly #terms: RegExp[];
  readonly #whole: RegExp;

  constructor(query: string) {
    const terms = Array.from(query.matchAll(/(?<!\S)["“]([^"”]*)(?:["”](?!\S)|$)|\S+/g), ([word, phrase]) =>
      (phrase ?? word).trim(),
    )
      .filter(Boolean)
      .slice(0, MAX_TERMS);
    this.words = terms.flatMap((term) => term.split(/\s+/));
    this.#terms = terms.map(patternOf);
    this.#whole = patternOf(terms.join(" "));
  }

  /** 0 for no match, 2 where the terms stand together as they were typed, and 1 where they stand apart. */
  rank(text: string): number {
    if (this.#terms.length === 0 || this.#terms.some((term) => text.search(term) < 0)) return 0;
    return text.search(this.#whole) < 0 ? 1 : 2;
  }

  /** The places to mark in `text`, in order and without overlap. */
  ranges(text: string): TextRange[] {
    const found = (this.rank(text) === 2 ? [this.#whole] : this.#terms)
      .flatMap((term) =>
        Array.from(text.matchAll(term), ({ index, 0: match }): TextRange => [index, index + match.length]),
      )
      .toSorted(([a], [b]) => a - b);
    const ranges: TextRange[] = [];
    for (const [start, end] of found) {
      const last = ranges.at(-1);
      if (last && start <= last[1]) last[1] = Math.max(last[1], end);
      else ranges.push([start, end]);
    }
    return ranges;
  }
}

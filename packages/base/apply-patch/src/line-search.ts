import { type TextFile, withoutEnding } from "./text-file.ts";

type Normalise = (line: string) => string;

export interface Matches {
  /** Indexes of the first lines of the first few matches. Empty if there is none. */
  starts: number[];
  exact: boolean;
}

const MAX_MATCHES = 5;
const MAX_SHOWN_LINES = 12;
const MAX_SHOWN_WIDTH = 200;

function plainPunctuation(line: string): string {
  return line
    .trim()
    .replace(/[\u2010-\u2015\u2212]/g, "-")
    .replace(/[\u2018-\u201B]/g, "'")
    .replace(/[\u201C-\u201F]/g, '"')
    .replace(/[\u00A0\u2002-\u200A\u202F\u205F\u3000]/g, " ");
}

/** From strict to loose. */
const LEVELS: Normalise[] = [(line) => line, (line) => line.trimEnd(), (line) => line.trim(), plainPunctuation];

/** A model sees the bytes of a file that is not UTF-8 as replacement characters, or guesses at them. */
const maskNonAscii: Normalise = (line) => line.trim().replace(/\P{ASCII}+/gu, "\uFFFD");

/** Finds runs of lines in one file. */
export class LineSearch {
  readonly #lines: string[];
  readonly #levels: Normalise[];
  readonly #normalised = new Map<Normalise, string[]>();

  constructor(lines: string[], encoding: TextFile["encoding"]) {
    this.#lines = lines.map(withoutEnding);
    this.#levels = encoding === "utf8" ? LEVELS : [...LEVELS, maskNonAscii];
  }

  get lineCount(): number {
    return this.#lines.length;
  }

  /** The matches at the strictest level that finds one. At each level, the starting points are tried in order. */
  find(wanted: string[], startingPoints: number[]): Matches {
    for (const [level, normalise] of this.#levels.entries()) {
      const lines = this.#normalised.get(normalise) ?? this.#lines.map(normalise);
      this.#normalised.set(normalise, lines);
      for (const from of startingPoints) {
        const starts = occurrences(lines, wanted.map(normalise), from, level === 0 ? 1 : MAX_MATCHES);
        if (starts.length > 0) return { starts, exact: level === 0 };
      }
    }
    return { starts: [], exact: false };
  }

  /** Like `find` for one line, but its first words are enough: `class A` finds `class A(Base):`. */
  findHeading(heading: string, from: number): Matches {
    const whole = this.find([heading], [from]);
    if (whole.starts.length > 0) return whole;
    const prefix = heading.trim();
    const opensWithPrefix = (line: string): boolean => line.startsWith(prefix) && !/\w/.test(line[prefix.length] ?? "");
    const starts = this.#lines.flatMap((line, index) => (index >= from && opensWithPrefix(line.trim()) ? [index] : []));
    return { starts: starts.slice(0, MAX_MATCHES), exact: false };
  }

  /** For an error message: the numbered lines of the file that look most like `wanted`. */
  describeNearest(wanted: string[]): string {
    if (this.#lines.length === 0) return "The file is empty.";
    const first = Math.max(this.#mostSimilarStart(wanted) - 1, 0);
    const shown = this.#lines.slice(first, first + Math.min(wanted.length + 2, MAX_SHOWN_LINES));
    const numbered = shown.map((line, index) => `${first + index + 1}\t${line.slice(0, MAX_SHOWN_WIDTH)}`);
    return `The nearest lines in the file are:\n${numbered.join("\n")}`;
  }

  /** Each word that a line shares with a wanted line votes for the start that would line the two up. */
  #mostSimilarStart(wanted: string[]): number {
    const offsets = new Map<string, number>();
    for (const [offset, line] of wanted.slice(0, MAX_SHOWN_LINES).entries()) {
      for (const word of wordsOf(line)) if (!offsets.has(word)) offsets.set(word, offset);
    }
    const votes = new Uint32Array(this.#lines.length);
    for (const [index, line] of this.#lines.entries()) {
      for (const word of wordsOf(line)) {
        const offset = offsets.get(word);
        if (offset === undefined) continue;
        const start = Math.max(index - offset, 0);
        votes[start] = (votes[start] ?? 0) + word.length;
      }
    }
    return votes.indexOf(votes.reduce((most, count) => Math.max(most, count)));
  }
}

export function quoteLines(lines: string[]): string {
  const shown = lines.slice(0, MAX_SHOWN_LINES).map((line) => `\t${line.slice(0, MAX_SHOWN_WIDTH)}`);
  return [...shown, ...(lines.length > MAX_SHOWN_LINES ? ["\t…"] : [])].join("\n");
}

export function lineNumbers(indexes: number[]): string {
  return indexes.map((index) => index + 1).join(", ");
}

function wordsOf(line: string): Set<string> {
  return new Set(line.slice(0, MAX_SHOWN_WIDTH).match(/[\p{L}\p{N}_]+/gu));
}

/** Knuth–Morris–Pratt, so that a long hunk in a repetitive file still takes linear time. */
function occurrences(lines: string[], wanted: string[], from: number, limit: number): number[] {
  const fallback = [0];
  const extend = (matched: number, line: string | undefined): number => {
    while (matched > 0 && line !== wanted[matched]) matched = fallback[matched - 1] ?? 0;
    return line === wanted[matched] ? matched + 1 : 0;
  };
  for (let index = 1; index < wanted.length; index++) fallback.push(extend(fallback[index - 1] ?? 0, wanted[index]));

  const starts: number[] = [];
  let matched = 0;
  for (let index = from; index < lines.length && starts.length < limit; index++) {
    matched = extend(matched, lines[index]);
    if (matched === wanted.length) starts.push(index - matched + 1);
  }
  return starts;
}

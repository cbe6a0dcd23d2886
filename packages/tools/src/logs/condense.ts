// Chooses the lines of a long log that a model needs. What is left out is marked with its line numbers.
import { truncateMiddle } from "../output-buffer.ts";
import { KIND, kindOf, type LineKind, shapeOf } from "./line-kinds.ts";

/** No line is cut shorter than this. With less room than this in all, only the two ends are kept. */
const LEAST_LINE_BYTES = 1000;
/** What a mark for omitted lines takes at most. */
const MARK_BYTES = 44;
const MAX_SHAPES = 50_000;
const ALWAYS_KEPT = { first: 2, last: 4 };
const CONTEXT = { wide: { before: 4, after: 24 }, narrow: { before: 1, after: 3 } };

/** A log's lines, of which a run of equal ones counts as one. A million of them take a few megabytes. */
class Log {
  length = 0;
  /** Longer lines are shown without their middle. */
  lineBytes = Infinity;
  readonly #text: string;
  readonly #starts: Uint32Array;
  readonly #numbers: Uint32Array;
  readonly #kinds: Uint8Array;
  /** 1 for the first line of each shape. */
  readonly #isNovel: Uint8Array;

  constructor(text: string) {
    this.#text = text;
    let count = 2;
    for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
    [this.#starts, this.#numbers] = [new Uint32Array(count), new Uint32Array(count)];
    [this.#kinds, this.#isNovel] = [new Uint8Array(count), new Uint8Array(count)];
    const shapes = new Set<string>();
    let previous: string | undefined;
    let number = 1;
    for (let start = 0; start < text.length; number++) {
      const line = this.#lineAt(start);
      if (line !== previous) {
        const [index, shape] = [this.length++, shapeOf(line)];
        this.#starts[index] = start;
        this.#numbers[index] = number;
        this.#kinds[index] = kindOf(line);
        this.#isNovel[index] = shapes.has(shape) ? 0 : 1;
        if (shapes.size < MAX_SHAPES) shapes.add(shape);
      }
      previous = line;
      start += line.length + 1;
    }
    this.#numbers[this.length] = number;
  }

  /** The number of the line in the text. At `length` it is one past the last. */
  number(index: number): number {
    return this.#numbers[index] ?? 0;
  }

  is(index: number, kind: LineKind): boolean {
    return this.#kinds[index] === kind;
  }

  isNovel(index: number): boolean {
    return this.#isNovel[index] === 1;
  }

  shown(index: number): string {
    const line = truncateMiddle(this.#lineAt(this.#starts[index] ?? 0), this.lineBytes);
    const repeats = this.number(index + 1) - this.number(index) - 1;
    const mark = `\n[… repeated ${repeats} more times …]`;
    return line + ((line.length + 1) * repeats > mark.length ? mark : `\n${line}`.repeat(repeats));
  }

  #lineAt(start: number): string {
    const end = this.#text.indexOf("\n", start);
    return this.#text.slice(start, end < 0 ? undefined : end);
  }
}

/** The lines that are kept, and the bytes that they and the marks between them take. */
class Selection {
  readonly #log: Log;
  readonly #kept = new Set<number>();
  #bytes = MARK_BYTES;

  constructor(log: Log) {
    this.#log = log;
  }

  /** Takes lines in order until the selection would pass `maxBytes`. True if all were taken. */
  take(indexes: Iterable<number>, maxBytes: number): boolean {
    for (const index of indexes) {
      if (index < 0 || index >= this.#log.length || this.#kept.has(index)) continue;
      const neighbours = Number(this.#kept.has(index - 1)) + Number(this.#kept.has(index + 1));
      const bytes = this.#bytes + Buffer.byteLength(this.#log.shown(index)) + 1 + (1 - neighbours) * MARK_BYTES;
      if (bytes > maxBytes) return false;
      this.#bytes = bytes;
      this.#kept.add(index);
    }
    return true;
  }

  text(): string {
    const log = this.#log;
    const lines: string[] = [];
    let next = 0;
    for (const index of [...[...this.#kept].sort((a, b) => a - b), log.length]) {
      if (index > next) {
        const mark = `[… lines ${log.number(next)}-${log.number(index) - 1} omitted …]`;
        lines.push(index === next + 1 && log.shown(next).length < mark.length ? log.shown(next) : mark);
      }
      if (index < log.length) lines.push(log.shown(index));
      next = index + 1;
    }
    return lines.join("\n");
  }
}

function* where(log: Log, test: (index: number) => boolean, direction: 1 | -1 = 1): Generator<number> {
  for (let index = direction > 0 ? 0 : log.length - 1; index >= 0 && index < log.length; index += direction)
    if (test(index)) yield index;
}

function* fromBothEnds(log: Log, test: (index: number) => boolean): Generator<number> {
  for (let index = 0; index < log.length / 2; index++) yield* [index, log.length - 1 - index].filter(test);
}

/** Each line, then what stands around it as far as the next test that passed. */
function* withContext(log: Log, indexes: Iterable<number>, { before, after }: typeof CONTEXT.wide): Generator<number> {
  for (const index of indexes) {
    yield index;
    for (let at = index - 1; at >= index - before && !log.is(at, KIND.routine); at--) yield at;
    for (let at = index + 1; at <= index + after && !log.is(at, KIND.routine); at++) yield at;
  }
}

/** For a log that is too long even without its routine lines. Each step may fill the selection up to its share. */
function mostTelling(log: Log, isNews: (index: number) => boolean, maxBytes: number): Selection {
  const selection = new Selection(log);
  const take = (indexes: Iterable<number>, share: number): boolean => selection.take(indexes, maxBytes * share);
  const all = (kind: LineKind): Iterable<number> => where(log, (index) => log.is(index, kind));
  const novel = (kind: LineKind): Iterable<number> => where(log, (index) => log.is(index, kind) && log.isNovel(index));
  take([log.length - 1, 0], 1);
  take(where(log, isNews, -1), 0.2);
  take(where(log, isNews), 0.27);
  take(withContext(log, novel(KIND.failure), CONTEXT.wide), 0.55);
  take(novel(KIND.failure), 0.7);
  take(withContext(log, novel(KIND.error), CONTEXT.narrow), 0.78);
  take(withContext(log, all(KIND.failure), CONTEXT.narrow), 0.85);
  take(novel(KIND.warning), 0.9);
  take(
    where(log, (index) => isNews(index) && log.isNovel(index)),
    1,
  );
  take(all(KIND.failure), 1);
  return selection;
}

/**
 * At most `maxBytes` of `text`: all but passing tests, progress and repeats if that fits, or else its ends and failures.
 * With `fills`, room that is left goes to more of both ends.
 */
export function condense(text: string, maxBytes: number, fills = false): string {
  if (maxBytes < LEAST_LINE_BYTES) return truncateMiddle(text, maxBytes);
  const log = new Log(text);
  // Go names the test that the next lines belong to.
  const isHeading = (index: number): boolean => !log.is(index + 1, KIND.routine) && log.shown(index).startsWith("===");
  const isNews = (index: number): boolean =>
    !log.is(index, KIND.routine) ||
    index < ALWAYS_KEPT.first ||
    index >= log.length - ALWAYS_KEPT.last ||
    isHeading(index);
  const textOf = (selection: Selection): string => selection.text() + (text.endsWith("\n") ? "\n" : "");
  for (const lineBytes of [maxBytes, Math.max(maxBytes / log.length - MARK_BYTES - 1, LEAST_LINE_BYTES)]) {
    log.lineBytes = lineBytes;
    const folded = new Selection(log);
    if (folded.take(where(log, isNews), maxBytes)) return textOf(folded);
  }
  const selection = mostTelling(log, isNews, maxBytes - 1);
  if (fills) selection.take(fromBothEnds(log, isNews), maxBytes - 1);
  return textOf(selection);
}

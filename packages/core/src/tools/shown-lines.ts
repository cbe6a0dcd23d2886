// Recognises a file's lines in the output of tools and commands, and in the user's messages.
import { type HistoryItem, isRecord, isToolCall, isToolOutput, parseJson, textOf } from "@codex/protocol";

/** Tools cut long lines, so a line is known by its start. */
const COMPARED_LENGTH = 300;
/** What comes before a line: the number of `read_file`, `nl` or `grep -n`, a file's name, or the mark of a diff. */
const PREFIXES = [/^\s{0,8}\d{1,9}[\t:|-]/, /^[^:]{1,300}:\d{1,9}:/, /^[^\s:]{1,300}:/, /^[+-]/];

function comparable(line: string): string {
  return line.trim().slice(0, COMPARED_LENGTH);
}

/** The lines of a file that hold something, in the form in which they are compared. */
export function linesOf(text: string): string[] {
  return text.split(/\r?\n|\r/).flatMap((line) => comparable(line) || []);
}

function stringsIn(json: string): string[] {
  const value = parseJson(json);
  return isRecord(value) ? Object.values(value).filter((each) => typeof each === "string") : [];
}

function textsOf(item: HistoryItem): string[] {
  if (isToolOutput(item)) return [textOf(item.output)];
  if (isToolCall(item)) return item.type === "function_call" ? stringsIn(item.arguments) : [item.input];
  return item.type === "message" ? [textOf(item.content)] : [];
}

export class ShownLines {
  readonly #lines = new Set<string>();

  constructor(texts: string[]) {
    for (const line of texts.flatMap((text) => text.split(/\r?\n|\r/))) {
      this.#lines.add(comparable(line));
      for (const prefix of PREFIXES) if (prefix.test(line)) this.#lines.add(comparable(line.replace(prefix, "")));
    }
  }

  /** Leaves out the results of the latest calls, which the model has not got yet. */
  static in(history: readonly HistoryItem[]): ShownLines {
    return new ShownLines(history.slice(0, history.findLastIndex(isToolCall) + 1).flatMap(textsOf));
  }

  /** Takes what `linesOf` gives. */
  missingOf(lines: string[]): string[] {
    return lines.filter((line, index) => !this.#lines.has(line) && !this.#isJoined(lines, index));
  }

  /** `cat a b` prints the last line of `a` and the first of `b` as one, if `a` lacks its final line break. */
  #isJoined(lines: string[], index: number): boolean {
    const [line = "", neighbour] = [lines[index], lines[index === 0 ? 1 : index - 1]];
    const isAtAnEnd = index === 0 || index === lines.length - 1;
    if (!isAtAnEnd || neighbour === undefined || !this.#lines.has(neighbour)) return false;
    return [...this.#lines].some((shown) => (index === 0 ? shown.endsWith(line) : shown.startsWith(line)));
  }
}

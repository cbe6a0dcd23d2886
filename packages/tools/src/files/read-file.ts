import { basename } from "node:path";
import { quoteCommand } from "@codex/host";
import { cutToLength, type Infer, lazy } from "@codex/protocol";
import * as z from "zod";
import { type Tool, ToolError } from "../tool.ts";
import { folderError, resolveToolPath, statRegularFile, unreadable } from "./access.ts";
import { fileText } from "./file-text.ts";
import { MAX_READ_BYTES, readAction } from "./read-action.ts";

const DEFAULT_LINES = 2000;
/** Past the lines that are shown, this much text is read to count the rest. */
const MAX_COUNTED_LENGTH = 128 * 2 ** 20;
const MAX_LINE_LENGTH = 2000;
/** Leaves room for the closing note. */
const MAX_TEXT_BYTES = MAX_READ_BYTES - 200;

const ReadInput = lazy(() =>
  z.strictObject({
    path: z.string(),
    offset: z.int().min(0).optional().describe("The first line, counting from 1."),
    limit: z.int().min(1).optional().describe("How many lines."),
  }),
);

export const readFileTool: Tool<Infer<typeof ReadInput>> = {
  name: "read_file",
  description: "Read a text file, notebook or PDF, with line numbers.",
  input: ReadInput,
  readOnly: true,
  prepare(input, context) {
    const path = resolveToolPath(context.cwd, input.path);
    const command = quoteCommand(["read_file", input.path]);
    return readAction(context, path, { type: "read", command, name: basename(path), path }, () => {
      const error = folderError(context, path);
      if (error) throw error;
      return readLines(path, input.offset || 1, input.limit ?? DEFAULT_LINES, context.signal);
    });
  },
};

/** Keeps the wanted lines of a text that comes in pieces, and counts all of them. */
class LineWindow {
  readonly shown: string[] = [];
  count = 0;
  isFull = false;
  readonly #first: number;
  readonly #limit: number;
  #bytes = 0;
  /** The start of the line that has not ended yet. */
  #line = "";

  constructor(first: number, limit: number) {
    this.#first = first;
    this.#limit = limit;
  }

  add(text: string): void {
    let start = 0;
    for (let end = text.indexOf("\n"); end >= 0; end = text.indexOf("\n", start)) {
      if (++this.count >= this.#first && !this.isFull) this.#show(this.#line + text.slice(start, end));
      this.#line = "";
      start = end + 1;
    }
    if (this.#line.length <= MAX_LINE_LENGTH + 1) this.#line += text.slice(start);
  }

  end(): void {
    if (this.#line !== "") this.add("\n");
  }

  #show(line: string): void {
    const numbered = `${this.count}\t${shortened(line.endsWith("\r") ? line.slice(0, -1) : line)}`;
    this.#bytes += Buffer.byteLength(numbered) + 1;
    this.isFull = this.shown.length === this.#limit || this.#bytes > MAX_TEXT_BYTES;
    if (!this.isFull) this.shown.push(numbered);
  }
}

async function readLines(path: string, first: number, limit: number, signal: AbortSignal): Promise<string> {
  const { size } = statRegularFile(path);
  const window = new LineWindow(first, limit);
  const binary = `${path} is a binary file of ${size} bytes. For an image, use view_image.`;
  let counted = 0;
  try {
    for await (const text of fileText(path, size, signal)) {
      // Without this, a binary file with no line break would be read to its end.
      if (window.count === 0 && text.split("\n", 1)[0]?.includes("\0")) return binary;
      window.add(text);
      if (window.isFull && (counted += text.length) > MAX_COUNTED_LENGTH) break;
    }
  } catch (error) {
    throw error instanceof ToolError ? error : unreadable(path, error);
  }
  window.end();
  const { shown, count, isFull } = window;
  if (count === 0) return "The file is empty.";
  if (shown.length === 0) throw new ToolError(`${path} has only ${count} lines. Use a lower offset.`);
  const text = shown.join("\n");
  if (text.includes("\0")) return binary;
  if (!isFull) return first > 1 ? `${text}\n[The file has ${count} lines.]` : text;
  const length = counted > MAX_COUNTED_LENGTH ? `${size} bytes, and over ${count - 1} lines` : `${count} lines`;
  return `${text}\n[The file has ${length}. Continue with offset ${first + shown.length}.]`;
}

function shortened(line: string): string {
  if (line.length <= MAX_LINE_LENGTH) return line;
  return `${cutToLength(line, MAX_LINE_LENGTH)}[… line cut]`;
}

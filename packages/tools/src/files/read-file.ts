import { createReadStream } from "node:fs";
import { basename } from "node:path";
import { buffer } from "node:stream/consumers";
import { cutToLength, decodeText, type Infer, lazy } from "@codex/protocol";
import * as z from "zod";
import { quoteCommand } from "../commands/quote.ts";
import { type Tool, ToolError } from "../tool.ts";
import { folderError, resolveToolPath, statRegularFile, unreadable } from "./access.ts";
import { MAX_READ_BYTES, readAction } from "./read-action.ts";

const DEFAULT_LINES = 2000;
const MAX_FILE_MB = 32;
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
  description: "Read a text file, with line numbers.",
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

async function readLines(path: string, first: number, limit: number, signal: AbortSignal): Promise<string> {
  const { size } = statRegularFile(path);
  const content = await buffer(createReadStream(path, { signal, end: MAX_FILE_MB * 2 ** 20 - 1 })).catch(
    (error: unknown) => {
      throw unreadable(path, error);
    },
  );
  const lines = decodeText(content).split("\n");
  if (lines.at(-1) === "") lines.pop();
  if (lines.length === 0) return "The file is empty.";
  if (lines.slice(0, first + limit).some((line) => line.includes("\0")))
    return `${path} is a binary file of ${size} bytes. For an image, use view_image.`;
  const shown: string[] = [];
  let bytes = 0;
  for (const line of lines.slice(first - 1)) {
    const number = first + shown.length;
    const numbered = `${number}\t${shortened(line)}`;
    bytes += Buffer.byteLength(numbered) + 1;
    if (shown.length === limit || bytes > MAX_TEXT_BYTES) {
      return `${shown.join("\n")}\n[The file goes on. Continue with offset ${number}.]`;
    }
    shown.push(numbered);
  }
  if (size > MAX_FILE_MB * 2 ** 20)
    shown.push(`[read_file stops after ${MAX_FILE_MB} MB, in line ${lines.length}. Read on with sed or tail.]`);
  if (shown.length === 0) throw new ToolError(`${path} has only ${lines.length} lines. Use a lower offset.`);
  return shown.join("\n");
}

function shortened(line: string): string {
  if (line.length <= MAX_LINE_LENGTH) return line;
  return `${cutToLength(line, MAX_LINE_LENGTH)}[… line cut]`;
}

import { createReadStream } from "node:fs";
import { basename } from "node:path";
import { cutToLength, type Infer, lazy } from "@codex/protocol";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import * as z from "zod";
import { quoteCommand } from "../commands/quote.ts";
import { type Tool, ToolError } from "../tool.ts";
import { folderError, resolveToolPath, statRegularFile, unreadable } from "./access.ts";
import { MAX_READ_BYTES, readAction } from "./read-action.ts";

const DEFAULT_LINES = 2000;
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
  const shown: string[] = [];
  let bytes = 0;
  let number = 0;
  for await (const lines of lineBatches(path, signal)) {
    for (const line of lines) {
      if (line.includes("\0")) return `${path} is a binary file of ${size} bytes. For an image, use view_image.`;
      if (++number < first) continue;
      const numbered = `${number}\t${shortened(line)}`;
      bytes += Buffer.byteLength(numbered) + 1;
      if (shown.length === limit || bytes > MAX_TEXT_BYTES) {
        return `${shown.join("\n")}\n[The file goes on. Continue with offset ${number}.]`;
      }
      shown.push(numbered);
    }
  }
  if (number === 0) return "The file is empty.";
  if (shown.length === 0) throw new ToolError(`${path} has only ${number} lines. Use a lower offset.`);
  return shown.join("\n");
}

function shortened(line: string): string {
  if (line.length <= MAX_LINE_LENGTH) return line;
  return `${cutToLength(line, MAX_LINE_LENGTH)}[… line cut]`;
}

/** Streams the file, so that neither a huge file nor a huge line is held whole. A BOM is dropped. */
async function* lineBatches(path: string, signal: AbortSignal): AsyncGenerator<string[]> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let unfinished = "";
  try {
    for await (const chunk of createReadStream(path, { signal }) as AsyncIterable<Buffer>) {
      decoder ??= new TextDecoder(getBOMEncoding(chunk) ?? "utf-8");
      const lines = (unfinished + decoder.decode(chunk, { stream: true })).split(/\r?\n/);
      unfinished = (lines.pop() ?? "").slice(0, MAX_LINE_LENGTH + 2);
      // A binary file may have no line break at all.
      yield unfinished.includes("\0") ? [...lines, unfinished] : lines;
    }
  } catch (error) {
    throw unreadable(path, error);
  }
  unfinished += decoder?.decode() ?? "";
  if (unfinished !== "") yield [unfinished];
}

import { createReadStream } from "node:fs";
import { readFile } from "node:fs/promises";
import { extname } from "node:path";
import { TextDecoder } from "node:util";
import { decodeText } from "@codex/protocol";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { ToolError } from "../tool.ts";
import { notebookText } from "./notebook.ts";
import { pdfPages } from "./pdf.ts";

/** A PDF or a notebook has to be in memory as a whole. */
const MAX_DOCUMENT_MB = 64;

/** A file's text in pieces. A notebook that is too large or malformed is read as the text that it is. */
export async function* fileText(path: string, size: number, signal: AbortSignal): AsyncGenerator<string, void, void> {
  const extension = extname(path).toLowerCase();
  const fits = size <= MAX_DOCUMENT_MB * 2 ** 20;
  if (extension === ".pdf" && size > 0) {
    if (!fits) throw new ToolError(`${path} is larger than ${MAX_DOCUMENT_MB} MB. Use pdftotext in a command.`);
    return yield* pdfPages(await readFile(path, { signal }), path, signal);
  }
  const notebook = extension === ".ipynb" && fits && notebookText(decodeText(await readFile(path, { signal })));
  if (notebook) return yield notebook;
  let decoder: TextDecoder | undefined;
  for await (const chunk of createReadStream(path, { signal }) as AsyncIterable<Buffer>) {
    decoder ??= new TextDecoder(getBOMEncoding(chunk) ?? "utf-8");
    yield decoder.decode(chunk, { stream: true });
  }
  if (decoder) yield decoder.decode();
}

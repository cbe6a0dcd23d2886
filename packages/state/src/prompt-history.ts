// What the user has typed, across threads. Codex CLI shares the file.
import { appendFileSync, closeSync, fstatSync, mkdirSync, readSync } from "node:fs";
import { join } from "node:path";
import { checkRegularFile, openRegularFile } from "@codex/host";
import { lazy, parseJson, toSeconds, storageFailure, UserError } from "@codex/protocol";
import * as z from "zod";

const READ_BYTES = 2 * 1024 * 1024;
const Entry = lazy(() => z.object({ text: z.string() }));

function readEnd(codexHome: string, maxBytes: number): string {
  let file: number | undefined;
  try {
    file = openRegularFile(join(codexHome, "history.jsonl"));
    const { size } = fstatSync(file);
    const buffer = Buffer.alloc(Math.min(size, maxBytes));
    return buffer.toString("utf8", 0, readSync(file, buffer, 0, buffer.length, size - buffer.length));
  } catch {
    return "";
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

/** The entries in the file's last 2 MiB, oldest first. */
export function readPromptHistory(codexHome: string): string[] {
  const lines = readEnd(codexHome, READ_BYTES).split("\n");
  return lines.flatMap((line) => Entry().safeParse(parseJson(line.trim())).data?.text ?? []);
}

export function appendPromptHistory(codexHome: string, threadId: string, text: string): void {
  const file = join(codexHome, "history.jsonl");
  const line = JSON.stringify({ session_id: threadId, ts: toSeconds(Date.now()), text });
  try {
    mkdirSync(codexHome, { recursive: true, mode: 0o700 });
    checkRegularFile(file);
    appendFileSync(file, `${/[^\n]/.test(readEnd(codexHome, 1)) ? "\n" : ""}${line}\n`, { mode: 0o600 });
  } catch (error) {
    throw new UserError(`Cannot save to ${file}: ${storageFailure(error)}`);
  }
}

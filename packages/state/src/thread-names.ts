// Names live in session_index.jsonl, which Codex CLI shares. The last line for a thread counts.
import { appendFileSync, existsSync } from "node:fs";
import { join } from "node:path";
import { readRegularFile, readTextOrEmpty } from "@codex/host";
import { lazy, parseJson, storageFailure, UserError } from "@codex/protocol";
import * as z from "zod";

const MAX_FILE_BYTES = 256 * 1024 * 1024;
const NameLine = lazy(() => z.object({ id: z.string(), thread_name: z.string() }));

function namesFile(codexHome: string): string {
  return join(codexHome, "session_index.jsonl");
}

export function readThreadNames(codexHome: string): Map<string, string> {
  const text = readTextOrEmpty(namesFile(codexHome), MAX_FILE_BYTES);
  const lines = text.split("\n").flatMap((line) => NameLine().safeParse(parseJson(line)).data ?? []);
  return new Map(lines.map((line) => [line.id, line.thread_name]));
}

export function appendThreadName(codexHome: string, threadId: string, name: string): void {
  const file = namesFile(codexHome);
  const line = JSON.stringify({ id: threadId, thread_name: name, updated_at: new Date().toISOString() });
  try {
    const endsMidLine =
      existsSync(file) && /[^\n]$/.test(readRegularFile(file, MAX_FILE_BYTES).subarray(-1).toString());
    appendFileSync(file, `${endsMidLine ? "\n" : ""}${line}\n`, { mode: 0o600 });
  } catch (error) {
    throw new UserError(`Cannot save the name in ${file}: ${storageFailure(error)}`);
  }
}

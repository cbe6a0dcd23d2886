// Names live in session_index.jsonl, which Codex CLI shares. The last line for a thread counts.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { lazy, parseJson } from "@codex/protocol";
import * as z from "zod";

const NameLine = lazy(() => z.object({ id: z.string(), thread_name: z.string() }));

function namesFile(codexHome: string): string {
  return join(codexHome, "session_index.jsonl");
}

export function readThreadNames(codexHome: string): Map<string, string> {
  let text: string;
  try {
    text = readFileSync(namesFile(codexHome), "utf8");
  } catch {
    return new Map();
  }
  const lines = text.split("\n").flatMap((line) => NameLine().safeParse(parseJson(line)).data ?? []);
  return new Map(lines.map((line) => [line.id, line.thread_name]));
}

import type { Memory } from "@codex/protocol";
import type { MemoryStore, Place } from "./store.ts";

const CANDIDATES = 100;
const HEADING = "Saved memories. They may be out of date, and the newest with a key counts.";

export interface Recalled {
  memories: Memory[];
  /** Some that the message called for did not fit. */
  isCut: boolean;
}

export function memoryLine({ scope, key, text }: Memory): string {
  const oneLine = text.replaceAll(/\s+/g, " ").replaceAll("</memories", "<\\/memories");
  return oneLine.toLowerCase().startsWith(key) ? `- (${scope}) ${oneLine}` : `- (${scope}, ${key}) ${oneLine}`;
}

export function memoriesText(memories: Memory[]): string {
  return ["<memories>", HEADING, ...memories.map(memoryLine), "</memories>"].join("\n");
}

/** The thread's own memories, then those that share words with `prompt`, then the newest, as far as they fit. */
export function recall(store: MemoryStore, prompt: string, place: Place, maxBytes: number): Recalled {
  const wanted = [...store.newest("session", place, CANDIDATES), ...store.matching(prompt, place, CANDIDATES)];
  const newest = [...store.newest("workspace", place, CANDIDATES), ...store.newest("user", place, CANDIDATES)];
  const chosen = new Map<number, Memory>();
  let room = maxBytes - Buffer.byteLength(memoriesText([]));
  for (const memory of [...wanted, ...newest.sort((a, b) => b.id - a.id)]) {
    const bytes = Buffer.byteLength(memoryLine(memory)) + 1;
    if (chosen.has(memory.id) || bytes > room) continue;
    chosen.set(memory.id, memory);
    room -= bytes;
  }
  return { memories: [...chosen.values()], isCut: wanted.some(({ id }) => !chosen.has(id)) };
}

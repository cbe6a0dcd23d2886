import { closeSync, readSync } from "node:fs";
import { setImmediate as nextTurnOfEventLoop } from "node:timers/promises";
import { openRegularFile } from "@codex/host";
import { isRecord, parseJson } from "@codex/protocol";

const NEWLINE = 0x0a;
/** A listing wants only the first lines, and larger reads add up to 80 MB to the peak for a long thread. */
const READ_BYTES = 64 * 1024;

/** One line of a rollout. */
export interface RolloutRecord {
  type: string;
  payload: Record<string, unknown>;
  timestamp?: string;
  ordinal?: number;
}

/** Checked by hand, since every line passes here. The payloads that are used are validated where they are read. */
function parseRecord(text: string): RolloutRecord | "damaged" {
  const line = parseJson(text);
  if (!isRecord(line) || typeof line.type !== "string") return "damaged";
  return {
    type: line.type,
    payload: isRecord(line.payload) ? line.payload : {},
    timestamp: typeof line.timestamp === "string" ? line.timestamp : undefined,
    ordinal: typeof line.ordinal === "number" ? line.ordinal : undefined,
  };
}

/** Reads synchronously, which is faster than the thread pool, and yields to the event loop before each read. */
async function* chunksOf(path: string, endOffset: number): AsyncGenerator<Buffer> {
  const file = openRegularFile(path);
  try {
    for (let offset = 0; offset < endOffset;) {
      await nextTurnOfEventLoop();
      const buffer = Buffer.allocUnsafe(Math.min(READ_BYTES, endOffset - offset));
      const bytesRead = readSync(file, buffer);
      if (bytesRead === 0) return;
      offset += bytesRead;
      yield buffer.subarray(0, bytesRead);
    }
  } finally {
    closeSync(file);
  }
}

/** Streams the lines before `endOffset`, in batches. It holds no more of the file than one read and one line. */
export async function* readRecords(path: string, endOffset = Infinity): AsyncGenerator<(RolloutRecord | "damaged")[]> {
  const parse = (bytes: Buffer): (RolloutRecord | "damaged")[] =>
    bytes
      .toString("utf8")
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean)
      .map(parseRecord);

  let unfinished: Buffer[] = [];
  for await (const chunk of chunksOf(path, endOffset)) {
    const end = chunk.lastIndexOf(NEWLINE) + 1;
    if (end > 0) {
      yield parse(Buffer.concat([...unfinished, chunk.subarray(0, end)]));
      unfinished = [];
    }
    unfinished.push(chunk.subarray(end));
  }
  yield parse(Buffer.concat(unfinished));
}

/** Codex CLI has had two names for this event. */
export function startsTurn(event: RolloutRecord["payload"]): boolean {
  return event.type === "task_started" || event.type === "turn_started";
}

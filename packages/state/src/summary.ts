import { inputLabel, type UserInput } from "@codex/protocol";
import type { ThreadMeta } from "./rollout/meta.ts";
import type { RolloutFile } from "./rollout/paths.ts";
import { RolloutReader } from "./rollout/reader.ts";
import { Replay } from "./rollout/replay.ts";

const MAX_PREVIEW_LENGTH = 500;

/** What the first lines of a rollout tell. Once there is a preview, it never changes. */
export interface ThreadHeader {
  meta: ThreadMeta;
  /** Null until the user has said something. */
  preview: string | null;
  model: string | null;
}

export interface ThreadSummary extends ThreadHeader {
  path: string | null;
  name: string | null;
  archived: boolean;
  updatedAtMs: number;
}

export function previewOf(input: readonly UserInput[]): string {
  return inputLabel(input).trim().slice(0, MAX_PREVIEW_LENGTH) || "[Image]";
}

export function headerOf(meta: ThreadMeta, replay: Replay): ThreadHeader {
  const first = replay.firstUserInput();
  return { meta, preview: first && previewOf(first), model: replay.settings.model ?? null };
}

/** Reads no further than the first user message. Null for a file that is not a rollout. */
export async function readHeader(file: RolloutFile, allFiles: RolloutFile[]): Promise<ThreadHeader | null> {
  const reader = new RolloutReader(file, allFiles);
  const replay = new Replay({ turns: false });
  for await (const records of reader.records()) {
    for (const record of records) {
      replay.read(record);
      if (reader.head && replay.hasUserMessage) return headerOf(reader.head.meta, replay);
    }
    if (reader.head && replay.firstUserInput()) break;
  }
  return reader.head && headerOf(reader.head.meta, replay);
}

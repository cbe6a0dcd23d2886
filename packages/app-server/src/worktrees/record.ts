// What has been copied between a worktree and its main checkout. It is kept beside the worktree, where no command writes.
import { rmSync } from "node:fs";
import { readTextOrEmpty, replaceFile } from "@codex/host";
import { type Infer, lazy, parseJson } from "@codex/protocol";
import * as z from "zod";

const MAX_BYTES = 64 * 2 ** 20;

const WorktreeRecord = lazy(() =>
  z.object({ shared: z.record(z.string(), z.string()), mergedTree: z.string().nullable() }),
);
type WorktreeRecord = Infer<typeof WorktreeRecord>;

/** With no record, nothing counts as merged. */
export function readRecord(path: string): WorktreeRecord {
  const stored = WorktreeRecord().safeParse(parseJson(readTextOrEmpty(`${path}.json`, MAX_BYTES))).data;
  return stored ?? { shared: {}, mergedTree: null };
}

export function saveRecord(path: string, { shared, mergedTree }: WorktreeRecord): void {
  replaceFile(`${path}.json`, JSON.stringify({ shared, mergedTree }));
}

export function removeRecord(path: string): void {
  rmSync(`${path}.json`, { force: true });
}

import { existsSync } from "node:fs";
import type { Turn } from "@codex/protocol";
import type { ThreadStore } from "@codex/state";
import type { CodexThread } from "./thread.ts";

/** The turns of a loaded thread: those in its rollout, and the running one with its unfinished items. */
export async function currentTurns(thread: CodexThread, store: ThreadStore): Promise<Turn[]> {
  const { path } = thread.summary;
  const stored = path && existsSync(path) ? await readConsistent(thread, store) : [];
  const active = thread.activeTurn;
  if (!active) return stored;
  const completed = stored.find((turn) => turn.id === active.id)?.items ?? [];
  const running: Turn = { ...active.inProgress(), items: [...completed, ...active.openItems], itemsView: "full" };
  return [...stored.filter((turn) => turn.id !== active.id), running];
}

const MAX_READS = 5;

/** Reads again if the thread wrote meanwhile: a client that joins would miss those items for good. */
async function readConsistent(thread: CodexThread, store: ThreadStore): Promise<Turn[]> {
  for (let reads = 1; ; reads++) {
    const before = thread.recorder?.count;
    const { turns } = await store.read(thread.id, { turns: true });
    if (thread.recorder?.count === before || reads === MAX_READS) return turns;
  }
}

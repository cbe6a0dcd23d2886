import { existsSync } from "node:fs";
import type { ThreadItem, Turn } from "@codex/protocol";
import type { ThreadStore } from "@codex/state";
import type { CodexThread } from "./thread.ts";

/** A rollout cannot tell a command that is still running from one that was cut off, and has none of its output yet. */
function withRunningCommands(turn: Turn, { commands }: CodexThread): Turn {
  const present = (item: ThreadItem): ThreadItem => {
    if (item.type !== "commandExecution" || !(item.cutOff || item.status === "inProgress")) return item;
    const session = commands.running().find((each) => each.itemId === item.id && String(each.id) === item.processId);
    return session?.running ? { ...session.item, aggregatedOutput: session.lastOutput || null } : item;
  };
  return { ...turn, items: turn.items.map(present) };
}

/** A command is stored as it starts, so an open item may have its place already. */
function withOpenItems(stored: ThreadItem[], open: ThreadItem[]): ThreadItem[] {
  const items = [...stored];
  for (const item of open) {
    const index = items.findIndex((each) => each.id === item.id && "cutOff" in each);
    items[index === -1 ? items.length : index] = item;
  }
  return items;
}

/** The turns of a loaded thread: those in its rollout and the running one, with their unfinished items. */
export async function currentTurns(thread: CodexThread, store: ThreadStore): Promise<Turn[]> {
  const { path } = thread.summary;
  const stored = path && existsSync(path) ? await readConsistent(thread, store) : [];
  const active = thread.activeTurn;
  const turns = stored.filter(({ id }) => id !== active?.id);
  if (active) {
    const items = withOpenItems(stored.find(({ id }) => id === active.id)?.items ?? [], active.openItems);
    turns.push({ ...active.inProgress(), items, itemsView: "full" });
  }
  return turns.map((turn) => withRunningCommands(turn, thread));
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

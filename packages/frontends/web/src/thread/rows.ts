import type { Notice, ThreadItem, Turn } from "@codex/protocol";
import type { Level } from "../state/toasts.ts";

export interface ItemRow {
  kind: "item";
  key: string;
  turnId: string;
  item: ThreadItem;
  /** The turn's first message, to before which the user can go back. */
  opensTurn: boolean;
}

/** One entry of the transcript. A row is replaced, never changed, so that React can skip the others. */
export type Row = ItemRow | { kind: "notice"; key: string; level: Level; message: string };

/** The transcript of a thread, in the order in which its items began. */
export class Rows {
  readonly all: Row[] = [];
  readonly #indexes = new Map<string, number>();
  readonly #openedTurns = new Set<string>();

  /** Adds an item, or replaces its earlier state. */
  put(turnId: string, item: ThreadItem): void {
    // Some providers number their calls anew in each turn.
    const key = `${turnId}/${item.id}`;
    const index = this.#indexes.get(key) ?? this.all.length;
    const earlier = this.all[index];
    const isMessage = item.type === "userMessage";
    const opensTurn = earlier?.kind === "item" ? earlier.opensTurn : isMessage && !this.#openedTurns.has(turnId);
    if (isMessage) this.#openedTurns.add(turnId);
    this.#indexes.set(key, index);
    this.all[index] = { kind: "item", key, turnId, item, opensTurn };
  }

  note(level: Level, message: string): void {
    this.all.push({ kind: "notice", key: `notice/${this.all.length}`, level, message });
  }

  addTurn(turn: Turn, entries: Iterable<ThreadItem | Notice> = turn.items): void {
    for (const entry of entries) {
      if ("type" in entry) this.put(turn.id, entry);
      else this.note(entry.level, entry.message);
    }
    this.endTurn(turn);
  }

  endTurn({ status, error }: Turn): void {
    if (error) this.note("error", error.message);
    else if (status === "interrupted") this.note("info", "Stopped. Say what to do instead.");
  }
}

export function itemRows(rows: readonly Row[]): ItemRow[] {
  return rows.filter((row) => row.kind === "item");
}

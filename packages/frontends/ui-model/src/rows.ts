import type { Notice, Notification, ThreadItem, Turn } from "@codex/protocol";
import type { ThreadState } from "./thread-state.ts";
import { TurnSummary } from "./turn-summary.ts";

type Level = Notice["level"] | "error";

export interface ItemRow {
  kind: "item";
  key: string;
  turnId: string;
  item: ThreadItem;
  /** The turn's first message, to before which the user can go back. */
  opensTurn: boolean;
}

/** One entry of the transcript. A row is replaced, never changed, so that a view can skip the others. */
export type Row = ItemRow | { kind: "notice"; key: string; level: Level; message: string };

/** The transcript of a thread, in the order in which its items began. */
export class Rows {
  readonly all: Row[] = [];
  readonly #indexes = new Map<string, number>();
  readonly #openedTurns = new Set<string>();
  #summary = new TurnSummary();

  /** Adds an item, or replaces its earlier state. */
  put(turnId: string, item: ThreadItem): void {
    // Some providers number their calls anew in each turn.
    const key = `${turnId}/${item.id}`;
    const index = this.#indexes.get(key) ?? this.all.length;
    const earlier = this.all[index];
    const isMessage = item.type === "userMessage";
    const opensTurn = earlier?.kind === "item" ? earlier.opensTurn : isMessage && !this.#openedTurns.has(turnId);
    if (isMessage) this.#openedTurns.add(turnId);
    this.#summary.addItem(item);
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
    if (turn.status !== "inProgress") this.#endTurn(turn);
  }

  /** Call after `state` has folded the notification in. */
  apply(notification: Notification, state: ThreadState): void {
    const { method, params } = notification;
    this.#summary.apply(notification);
    switch (method) {
      case "turn/started":
        this.#summary = new TurnSummary();
        return;
      case "item/started":
      case "item/completed":
        return this.put(params.turnId, params.item);
      case "item/agentMessage/delta":
      case "item/plan/delta":
      case "item/reasoning/summaryTextDelta":
      case "item/commandExecution/outputDelta": {
        const item = state.openItems.get(params.itemId);
        return item && this.put(params.turnId, { ...item });
      }
      case "turn/completed":
        return this.#endTurn(params.turn);
      default:
    }
  }

  #endTurn(turn: Turn): void {
    const notice = turnEndNotice(turn);
    if (notice) this.note(notice.level, notice.message);
    const summary = this.#summary.text(turn);
    if (summary) this.note("info", summary);
    this.#summary = new TurnSummary();
  }
}

/** Null for a turn that completed. */
export function turnEndNotice({ status, error }: Turn): { level: Level; message: string } | null {
  if (error) return { level: "error", message: error.message };
  return status === "interrupted" ? { level: "warning", message: "Interrupted." } : null;
}

export function itemRows(rows: readonly Row[]): ItemRow[] {
  return rows.filter((row) => row.kind === "item");
}

import {
  type Notice,
  noticeOf,
  type Notification,
  type PlacedNotice,
  type ThreadItem,
  type Turn,
} from "@codex/protocol";
import { withDelta } from "./item-delta.ts";
import { PastNotices } from "./past-notices.ts";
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

/** Some providers number their calls anew in each turn. */
function rowKey(turnId: string, itemId: string): string {
  return `${turnId}/${itemId}`;
}

/** The transcript of a thread, in the order in which its items began. */
export class Rows {
  readonly all: Row[] = [];
  /** Oldest first, with the turns that left no row. */
  readonly turnIds = new Set<string>();
  readonly #indexes = new Map<string, number>();
  readonly #openedTurns = new Set<string>();
  readonly #endedTurns = new Set<string>();
  #summary = new TurnSummary();

  constructor(turns: Turn[], placed: PlacedNotice[] = []) {
    const notices = new PastNotices({ notices: placed });
    for (const notice of notices.beforeFirstTurn) this.#note(notice);
    for (const turn of turns) {
      this.turnIds.add(turn.id);
      for (const entry of notices.mergedInto(turn)) {
        if ("type" in entry) this.#put(turn.id, entry);
        else this.#note(entry);
      }
      if (turn.status !== "inProgress") this.#endTurn(turn);
      for (const notice of notices.after(turn)) this.#note(notice);
    }
  }

  /** Takes each notification about the thread. */
  apply(notification: Notification): void {
    const { method, params } = notification;
    const notice = noticeOf(notification);
    if (notice) return notice.kind === "approval" ? this.#noteApproval(notice) : this.#note(notice);
    this.#summary.apply(notification);
    switch (method) {
      case "turn/started":
        this.turnIds.add(params.turn.id);
        this.#summary = new TurnSummary();
        return;
      case "item/started":
      case "item/completed":
        return this.#put(params.turnId, params.item);
      case "item/agentMessage/delta":
      case "item/plan/delta":
      case "item/reasoning/summaryTextDelta":
      case "item/commandExecution/outputDelta": {
        const row = this.all[this.#indexes.get(rowKey(params.turnId, params.itemId)) ?? -1];
        return row?.kind === "item" ? this.#put(params.turnId, withDelta(row.item, params)) : undefined;
      }
      case "turn/completed":
        return this.#endTurn(params.turn);
      default:
    }
  }

  /** Adds an item, or replaces its earlier state. */
  #put(turnId: string, item: ThreadItem): void {
    const key = rowKey(turnId, item.id);
    const index = this.#indexes.get(key) ?? this.all.length;
    const earlier = this.all[index];
    const isMessage = item.type === "userMessage";
    const opensTurn = earlier?.kind === "item" ? earlier.opensTurn : isMessage && !this.#openedTurns.has(turnId);
    if (isMessage) this.#openedTurns.add(turnId);
    // A command may outlive its turn, and is then no part of the next one's work.
    if (!this.#endedTurns.has(turnId)) this.#summary.addItem(item);
    this.#indexes.set(key, index);
    this.all[index] = { kind: "item", key, turnId, item, opensTurn };
  }

  #note({ level, message }: { level: Level; message: string }): void {
    this.all.push({ kind: "notice", key: `notice/${this.all.length}`, level, message });
  }

  /** The answer goes above the call that waited for it, where a stored thread has it. */
  #noteApproval(notice: Notice): void {
    const last = this.all.at(-1);
    this.#note(notice);
    if (last?.kind !== "item" || !("status" in last.item) || last.item.status !== "inProgress") return;
    this.all.splice(-2, 1);
    this.#indexes.set(last.key, this.all.push(last) - 1);
  }

  #endTurn(turn: Turn): void {
    const notice = turnEndNotice(turn);
    if (notice) this.#note(notice);
    const summary = this.#summary.text(turn);
    if (summary) this.#note({ level: "info", message: summary });
    this.#summary = new TurnSummary();
    this.#endedTurns.add(turn.id);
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

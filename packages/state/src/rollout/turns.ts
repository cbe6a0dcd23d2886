import { CodexErrorInfo, type ItemOf, lazy, type ThreadItem, type Turn, type TurnError } from "@codex/protocol";
import * as z from "zod";
import { itemKey } from "./events.ts";
import { restoreLegacyItem } from "./legacy-items.ts";
import { respellKeys, toCamelCase } from "./spelling.ts";
import { restoreItem } from "./stored-items.ts";

/** Command output is most of a huge thread, and all of it would fit neither in memory nor in a response. */
const MAX_OUTPUT_LENGTH = 8 * 1024 * 1024;

const TurnEvent = lazy(() => {
  const time = z.number().nullable().catch(null);
  const error = z.object({ message: z.string(), codex_error_info: z.unknown().optional() }).nullable().catch(null);
  return z.object({
    turn_id: z.string().optional().catch(undefined),
    started_at: time,
    completed_at: time,
    duration_ms: time,
    error,
  });
});

function restoreError({ message, codex_error_info: info }: { message: string; codex_error_info?: unknown }): TurnError {
  const respelled = typeof info === "string" ? toCamelCase(info) : respellKeys(info, toCamelCase);
  return { message, codexErrorInfo: CodexErrorInfo().safeParse(respelled).data ?? "other", additionalDetails: null };
}

/** Rebuilds a thread's turns from the events in its rollout. */
export class TurnBuilder {
  readonly turns: Turn[] = [];
  /** The turn that a `task_started` opened and nothing has ended. */
  #open: Turn | null = null;
  readonly #dropped = new Set<unknown>();
  /** Those whose output is still held, oldest first. */
  readonly #commands = new Set<ItemOf<"commandExecution">>();
  /** The places of the commands that have started and not completed. */
  readonly #started = new Map<string, { items: ThreadItem[]; index: number }>();
  #outputLength = 0;
  #legacyItems = 0;

  read(payload: Record<string, unknown>): void {
    switch (payload.type) {
      case "task_started":
      case "turn_started":
        return this.#start(payload);
      case "task_complete":
      case "turn_complete":
      case "turn_aborted":
        return this.#end(payload);
      case "item_completed":
        return this.#complete(payload);
      case "user_message":
      case "agent_message":
      case "agent_reasoning":
        return this.add(restoreLegacyItem(payload, `item-${++this.#legacyItems}`));
      default:
    }
  }

  /** The command counts as cut off until its end is read. */
  startCommand(payload: Record<string, unknown>): void {
    const item = restoreItem(payload.item);
    const items = this.turns.findLast(({ id }) => id === payload.turn_id)?.items;
    if (item?.type !== "commandExecution" || !items) return;
    this.#started.set(itemKey(payload), { items, index: items.length });
    items.push({ ...item, status: "failed", cutOff: true });
  }

  /** A command may end after its turn, so an item goes to the turn that it names. */
  add(item: ThreadItem | null, turnId?: unknown): void {
    if (!item) return;
    const named = turnId === undefined ? undefined : this.turns.findLast((turn) => turn.id === turnId);
    const current = item.type === "userMessage" ? this.#open : this.turns.at(-1);
    if (!named && turnId !== undefined && this.#dropped.has(turnId)) return;
    const turn = named ?? current ?? this.#push(undefined, "completed");
    turn.items.push(item);
    if (item.type === "commandExecution") this.#keepOutput(item);
  }

  dropFrom(turnId: unknown): void {
    const index = this.turns.findIndex((turn) => turn.id === turnId);
    if (index >= 0) this.dropLast(this.turns.length - index);
  }

  dropLast(count: number): void {
    for (const { id } of this.turns.splice(Math.max(0, this.turns.length - count))) this.#dropped.add(id);
    this.#open = null;
  }

  #complete(payload: Record<string, unknown>): void {
    const item = restoreItem(payload.item);
    const place = this.#started.get(itemKey(payload));
    if (!place || item?.type !== "commandExecution") return this.add(item, payload.turn_id);
    this.#started.delete(itemKey(payload));
    place.items[place.index] = item;
    this.#keepOutput(item);
  }

  #keepOutput(command: ItemOf<"commandExecution">): void {
    this.#commands.add(command);
    this.#outputLength += command.aggregatedOutput?.length ?? 0;
    for (const oldest of this.#commands) {
      if (this.#outputLength <= MAX_OUTPUT_LENGTH) return;
      this.#outputLength -= oldest.aggregatedOutput?.length ?? 0;
      oldest.aggregatedOutput &&= "[This old output is only in the thread's file.]";
      this.#commands.delete(oldest);
    }
  }

  #push(id: string | undefined, status: Turn["status"]): Turn {
    const times = { startedAt: null, completedAt: null, durationMs: null };
    const turn: Turn = {
      id: id ?? `turn-${this.turns.length + 1}`,
      items: [],
      itemsView: "full",
      status,
      error: null,
      ...times,
    };
    this.turns.push(turn);
    return turn;
  }

  #start(payload: unknown): void {
    const event = TurnEvent().parse(payload);
    // It stays interrupted if the process died before it ended.
    this.#open = this.#push(event.turn_id, "interrupted");
    this.#open.startedAt = event.started_at;
  }

  #end(payload: Record<string, unknown>): void {
    const turn = this.#open ?? this.turns.at(-1);
    this.#open = null;
    if (!turn) return;
    const event = TurnEvent().parse(payload);
    turn.completedAt = event.completed_at;
    turn.durationMs = event.duration_ms;
    turn.error = event.error && restoreError(event.error);
    if (payload.type === "turn_aborted") turn.status = "interrupted";
    else turn.status = turn.error ? "failed" : "completed";
  }
}

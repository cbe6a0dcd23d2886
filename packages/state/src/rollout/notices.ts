import { Notice, type PlacedNotice } from "@codex/protocol";
import { COMMAND_STARTED, itemKey, NOTICE, REVERT } from "./events.ts";
import { type RolloutRecord, startsTurn } from "./lines.ts";

const MAX_NOTICES = 1000;
const ITEM_EVENTS = new Set<unknown>(["item_completed", "user_message", "agent_message", "agent_reasoning"]);
const END_EVENTS = new Set<unknown>(["task_complete", "turn_complete", "turn_aborted"]);

/** A thread's newest notices. A notice's place is not stored: it follows from the records before it. */
export class Notices {
  #kept: PlacedNotice[] = [];
  /** How many items each turn has, in the order of the turns. */
  readonly #turns: { id: string; items: number; hasEnded?: true }[] = [];
  /** The commands that were counted as they started. */
  readonly #started = new Set<string>();

  get all(): PlacedNotice[] {
    return [...this.#kept];
  }

  read({ type, payload }: RolloutRecord): void {
    if (type === "event_msg") this.#readEvent(payload);
    else if (type === COMMAND_STARTED) this.#readStart(payload);
    else if (type === NOTICE) this.#keep(Notice().safeParse(payload).data);
    else if (type === REVERT) this.#dropFrom(payload.before_turn_id);
  }

  #readEvent(event: Record<string, unknown>): void {
    const { type, turn_id: turnId } = event;
    if (startsTurn(event) && typeof turnId === "string") this.#turns.push({ id: turnId, items: 0 });
    if (ITEM_EVENTS.has(type) && !this.#started.delete(itemKey(event))) this.#countItem(turnId);
    const current = this.#turns.at(-1);
    if (current && END_EVENTS.has(type)) current.hasEnded = true;
  }

  #readStart(payload: RolloutRecord["payload"]): void {
    this.#started.add(itemKey(payload));
    this.#countItem(payload.turn_id);
  }

  #countItem(turnId: unknown): void {
    const current = this.#turns.at(-1);
    if (current && (turnId ?? current.id) === current.id) current.items++;
  }

  #keep(notice: Notice | undefined): void {
    if (!notice) return;
    const turn = this.#turns.at(-1);
    this.#kept.push({
      ...notice,
      turnId: turn?.id ?? null,
      itemsBefore: turn?.items ?? 0,
      isAfterTurn: turn?.hasEnded,
    });
    if (this.#kept.length > MAX_NOTICES) this.#kept.shift();
  }

  #dropFrom(turnId: unknown): void {
    const index = this.#turns.findIndex(({ id }) => id === turnId);
    if (index === -1) return;
    const dropped = new Set<string | null>(this.#turns.splice(index).map(({ id }) => id));
    this.#kept = this.#kept.filter((notice) => !dropped.has(notice.turnId));
  }
}

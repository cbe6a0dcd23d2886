// A thread as the calls that each turn made.
import { HistoryItem, isToolCall, isToolOutput, parseJson, textOf, type Trajectory } from "@codex/protocol";
import { REVERT, type RolloutRecord, startsTurn, type ThreadStore } from "@codex/state";

type Step = Trajectory["steps"][number];

class TrajectoryBuilder {
  turns: Trajectory[] = [];
  readonly #threadId: string;
  readonly #open = new Map<string, { step: Step; since: number }>();

  constructor(threadId: string) {
    this.#threadId = threadId;
  }

  read(record: RolloutRecord): void {
    const { type, payload } = record;
    if (type === "response_item") return this.#readItem(record);
    if (type === "event_msg") return this.#readEvent(record);
    const reverted = type === REVERT ? this.turns.findIndex(({ meta }) => meta.turn_id === payload.before_turn_id) : -1;
    if (reverted >= 0) this.turns.length = reverted;
  }

  #begin(turnId: unknown, timestamp: string | undefined): Trajectory {
    const id = typeof turnId === "string" ? turnId : `turn-${this.turns.length + 1}`;
    const times = { started_at: timestamp ?? null, completed_at: null };
    const turn: Trajectory = {
      meta: { thread_id: this.#threadId, turn_id: id, ...times, outcome: "interrupted" },
      steps: [],
    };
    this.turns.push(turn);
    return turn;
  }

  #readEvent({ payload, timestamp }: RolloutRecord): void {
    const meta = this.turns.at(-1)?.meta;
    if (startsTurn(payload)) this.#begin(payload.turn_id, timestamp);
    if (!meta || !["task_complete", "turn_complete", "turn_aborted"].includes(String(payload.type))) return;
    meta.completed_at = timestamp ?? null;
    if (payload.type !== "turn_aborted") meta.outcome = payload.error ? "failed" : "completed";
  }

  #readItem({ payload, timestamp }: RolloutRecord): void {
    const item = HistoryItem().safeParse(payload).data;
    const time = Date.parse(timestamp ?? "");
    if (item && isToolCall(item)) {
      const { steps } = this.turns.at(-1) ?? this.#begin(null, timestamp);
      const input = item.type === "function_call" ? (parseJson(item.arguments) ?? item.arguments) : item.input;
      const step = { index: steps.length, action: item.name, input, observation: null, duration_ms: null };
      steps.push(step);
      this.#open.set(item.call_id, { step, since: time });
    } else if (item && isToolOutput(item)) {
      const call = this.#open.get(item.call_id);
      this.#open.delete(item.call_id);
      if (!call) return;
      const durationMs = time - call.since;
      call.step.observation = textOf(item.output);
      call.step.duration_ms = Number.isNaN(durationMs) ? null : durationMs;
    }
  }
}

export async function readTrajectory(store: ThreadStore, threadId: string): Promise<Trajectory[]> {
  const builder = new TrajectoryBuilder(threadId.toLowerCase());
  for await (const records of store.records(threadId)) for (const record of records) builder.read(record);
  return builder.turns;
}

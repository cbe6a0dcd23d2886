// A thread as the calls that each turn made.
import { HistoryItem, isToolCall, isToolOutput, parseJson, textOf, type Trajectory } from "@codex/protocol";
import { CALL_ENDED, DECISION, REVERT, type RolloutRecord, startsTurn, type ThreadStore } from "@codex/state";

type Step = Trajectory["steps"][number];

/** A call that has no result yet. Its times are NaN where the rollout lacks them. */
interface OpenCall {
  step: Step;
  startedAtMs: number;
  /** When it was first allowed, which ends any wait for approval. */
  allowedAtMs?: number;
  endedAtMs?: number;
}

/** Codex CLI's rollouts tell only when a call was asked for, and when its result was written. */
function setTimes({ step, startedAtMs, allowedAtMs = startedAtMs, endedAtMs = NaN }: OpenCall): void {
  const start = Math.max(startedAtMs, allowedAtMs);
  step.started_at = Number.isNaN(start) ? null : new Date(start).toISOString();
  step.duration_ms = Number.isNaN(endedAtMs - start) ? null : endedAtMs - start;
}

class TrajectoryBuilder {
  turns: Trajectory[] = [];
  readonly #threadId: string;
  readonly #open = new Map<string, OpenCall>();

  constructor(threadId: string) {
    this.#threadId = threadId;
  }

  read(record: RolloutRecord): void {
    const { type, payload } = record;
    if (type === "response_item") return this.#readItem(record);
    if (type === "event_msg") return this.#readEvent(record);
    if (type === DECISION || type === CALL_ENDED) return this.#readTime(record);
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

  #readTime({ type, payload, timestamp }: RolloutRecord): void {
    const call = this.#open.get(String(payload.call_id ?? payload.callId));
    const time = Date.parse(timestamp ?? "");
    if (!call) return;
    if (type === DECISION) call.allowedAtMs ??= time;
    else Object.assign(call, { startedAtMs: Number(payload.started_at_ms), endedAtMs: time });
    setTimes(call);
  }

  #readItem({ payload, timestamp }: RolloutRecord): void {
    const item = HistoryItem().safeParse(payload).data;
    const time = Date.parse(timestamp ?? "");
    if (item && isToolCall(item)) {
      const { steps } = this.turns.at(-1) ?? this.#begin(null, timestamp);
      const input = item.type === "function_call" ? (parseJson(item.arguments) ?? item.arguments) : item.input;
      const step = {
        index: steps.length,
        action: item.name,
        input,
        observation: null,
        started_at: null,
        duration_ms: null,
      };
      steps.push(step);
      this.#open.set(item.call_id, { step, startedAtMs: time });
    } else if (item && isToolOutput(item)) {
      const call = this.#open.get(item.call_id);
      this.#open.delete(item.call_id);
      if (!call) return;
      call.step.observation = textOf(item.output);
      call.endedAtMs ??= time;
      setTimes(call);
    }
  }
}

export async function readTrajectory(store: ThreadStore, threadId: string): Promise<Trajectory[]> {
  const builder = new TrajectoryBuilder(threadId.toLowerCase());
  for await (const records of store.records(threadId)) for (const record of records) builder.read(record);
  return builder.turns;
}

import { EventEmitter, on } from "node:events";
import { type AppServerClient, runTurn } from "@codex/app-server-client";
import {
  finalMessage,
  type Notification,
  textInput,
  type ThreadItem,
  type ThreadTokenUsage,
  tokenUsage,
  type Turn,
  UserError,
} from "@codex/protocol";
import type { RunEvent, RunOptions, RunResult, Thread, ThreadOptions, TrajectoryTurn } from "./api.ts";
import { attachment } from "./attachments.ts";
import { refuseUnknown, RUN_OPTIONS } from "./options.ts";

function eventOf({ method, params }: Notification): RunEvent | null {
  if (method === "item/agentMessage/delta") return { type: "text", delta: params.delta };
  if (method === "item/started") return { type: "itemStarted", item: params.item };
  if (method === "item/completed") return { type: "itemCompleted", item: params.item };
  if (method === "configWarning") return { type: "warning", message: params.summary };
  return method === "warning" ? { type: "warning", message: params.message } : null;
}

export class SdkThread implements Thread {
  readonly id: string;
  readonly options: ThreadOptions;
  /** The items that have started and not completed. */
  readonly openItems = new Map<string, ThreadItem>();
  readonly #client: AppServerClient;
  /** What was said between turns waits for the next. */
  readonly #backlog: RunEvent[] = [];
  #turn: { aborter: AbortController; emit: (event: RunEvent) => void; usage: ThreadTokenUsage | null } | null = null;

  constructor(client: AppServerClient, id: string, options: ThreadOptions) {
    this.#client = client;
    this.id = id;
    this.options = options;
  }

  receive(notification: Notification): void {
    const { method, params } = notification;
    if (method === "item/started") this.openItems.set(params.item.id, params.item);
    if (method === "item/completed") this.openItems.delete(params.item.id);
    if (method === "thread/tokenUsage/updated" && this.#turn) this.#turn.usage = params.tokenUsage;
    const event = eventOf(notification);
    if (event && this.#turn) this.#turn.emit(event);
    else if (event?.type === "warning") this.#backlog.push(event);
  }

  run(prompt: string, options: RunOptions = {}): Promise<RunResult> {
    return this.#run(prompt, options, () => {});
  }

  async *stream(prompt: string, options: RunOptions = {}): AsyncGenerator<RunEvent> {
    const emitter = new EventEmitter();
    const events = on(emitter, "event") as AsyncIterable<[RunEvent]>;
    const left = new AbortController();
    const signal = AbortSignal.any([left.signal, ...(options.signal ? [options.signal] : [])]);
    const ended = this.#run(prompt, { ...options, signal }, (event) => emitter.emit("event", event)).then(
      (result) => emitter.emit("event", { type: "done", result }),
      (error: unknown) => left.signal.aborted || emitter.emit("error", error),
    );
    try {
      for await (const [event] of events) {
        yield event;
        if (event.type === "done") return;
      }
    } finally {
      left.abort();
      await ended;
    }
  }

  cancel(): void {
    this.#turn?.aborter.abort();
  }

  async trajectory(): Promise<TrajectoryTurn[]> {
    return (await this.#client.request("thread/trajectory/read", { threadId: this.id })).data;
  }

  async #run(prompt: string, options: RunOptions, listener: (event: RunEvent) => void): Promise<RunResult> {
    if (this.#turn) throw new UserError("This thread is running a turn. Wait for it, or cancel it.");
    refuseUnknown(options, RUN_OPTIONS);
    const { attachments = [], outputSchema, signal, ...limits } = options;
    const input = [...attachments.map(attachment), textInput(prompt)];
    const items: RunResult["items"] = [];
    const emit = (event: RunEvent): void => {
      if (event.type === "itemCompleted") items.push(event.item);
      listener(event);
    };
    const current = { aborter: new AbortController(), emit, usage: null as ThreadTokenUsage | null };
    this.#turn = current;
    try {
      for (const event of this.#backlog.splice(0)) emit(event);
      const start = (): Promise<{ turn: Turn }> =>
        this.#client.request("turn/start", { threadId: this.id, input, outputSchema, limits });
      const turn = await runTurn(
        this.#client,
        this.id,
        start,
        AbortSignal.any([current.aborter.signal, ...(signal ? [signal] : [])]),
      );
      const { inputTokens, cachedInputTokens, outputTokens } = current.usage?.turn ?? tokenUsage();
      return {
        status: turn.status === "inProgress" ? "interrupted" : turn.status,
        text: finalMessage(turn) ?? "",
        error: turn.error?.message ?? null,
        items,
        usage: { inputTokens, cachedInputTokens, outputTokens },
        costUsd: current.usage?.turnCostBasis === "partial" ? null : (current.usage?.turnCostUsd ?? null),
      };
    } finally {
      this.#turn = null;
    }
  }
}

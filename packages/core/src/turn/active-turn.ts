import { setMaxListeners } from "node:events";
import type { TurnPort } from "@codex/extension";
import {
  type DecisionRecord,
  type HistoryItem,
  type ItemOf,
  newId,
  type NotificationMethod,
  type NotificationParams,
  type ServerMethod,
  type ServerParams,
  type ServerResult,
  type ThreadItem,
  type ThreadTokenUsage,
  toSeconds,
  type Turn,
  type TurnError,
  type TurnLimits,
} from "@codex/protocol";
import { previewOf, type ThreadRecorder } from "@codex/state";
import type { UserMessage } from "../prompt/user-message.ts";
import type { ThreadChannel } from "../thread-channel.ts";
import { limitError, Limits } from "./limits.ts";
import { UntestedEdits } from "./untested-edits.ts";

export type TurnKind = TurnPort["kind"];

/** A turn from its start to its end. Completed items go to the rollout and are not kept, so a long turn stays small. */
export class ActiveTurn {
  readonly id = newId();
  readonly kind: TurnKind;
  readonly ref: { threadId: string; turnId: string };
  readonly channel: ThreadChannel;
  /** The user's messages of this turn, as they stand in the history. */
  readonly requests = new WeakSet<HistoryItem>();
  readonly untestedEdits = new UntestedEdits();
  /** The start of the first message. */
  prompt = "";
  /** An event is waiting in the history for the model to answer. */
  hasPendingEvent = false;
  /** By URL, the images that the next request goes without, to see whether they are what the provider refuses. */
  omittedImages = new Set<string>();
  limits = new Limits({});
  /** Set where the turn was stopped by a limit, not by the user. */
  failure: Error | null = null;
  #queued: UserMessage[] = [];
  /** Those of them that came once the turn was running. */
  #steers: UserMessage[] = [];
  readonly #clientIds = new Set<string | null>();
  #deadline: NodeJS.Timeout | undefined;
  readonly #recorder: ThreadRecorder | null;
  readonly #aborter = new AbortController();
  readonly #startedAtMs = Date.now();
  readonly #openItems = new Map<string, ThreadItem>();
  readonly #backgroundWork = new Set<Promise<unknown>>();
  #lastMessage: ItemOf<"agentMessage"> | null = null;

  constructor(kind: TurnKind, channel: ThreadChannel, recorder: ThreadRecorder | null) {
    this.kind = kind;
    this.channel = channel;
    this.#recorder = recorder;
    // Each call that runs beside others listens to it.
    setMaxListeners(0, this.signal);
    this.ref = { threadId: channel.threadId, turnId: this.id };
  }

  /** Reaches the stream, each tool and each command that the turn waits for. */
  get signal(): AbortSignal {
    return this.#aborter.signal;
  }

  /** Messages that the model has not been given yet. */
  get queued(): readonly UserMessage[] {
    return this.#queued;
  }

  get hasPendingInput(): boolean {
    return this.queued.length > 0 || this.hasPendingEvent;
  }

  get lastReply(): string {
    return this.#lastMessage?.text ?? "";
  }

  /** The items that have started and not completed, with their text so far. */
  get openItems(): ThreadItem[] {
    return structuredClone([...this.#openItems.values()]);
  }

  /** Work that the turn's end waits for. Null if there is none. */
  get backgroundWork(): Promise<unknown> | null {
    return this.#backgroundWork.size > 0 ? Promise.all(this.#backgroundWork) : null;
  }

  /** Every client is told of a message that `steers`, since it may have to wait for long. */
  enqueue(message: UserMessage, { steers }: { steers: boolean }): void {
    this.#queued.push(message);
    this.#clientIds.add(message.item.clientId);
    if (steers && !message.item.origin) this.#setSteers([...this.#steers, message]);
  }

  /** Takes all waiting messages out of the queue, or those that `matches` picks. */
  dequeue(matches: (message: UserMessage) => boolean = () => true): UserMessage[] {
    const taken = this.#queued.filter(matches);
    this.#queued = this.#queued.filter((message) => !matches(message));
    if (this.#steers.some(matches)) this.#setSteers(this.#steers.filter((message) => !matches(message)));
    return taken;
  }

  hasReceived(clientId: string): boolean {
    return this.#clientIds.has(clientId);
  }

  /** `work` must not reject. */
  runInBackground(work: Promise<void>): void {
    const tracked: Promise<unknown> = work.finally(() => this.#backgroundWork.delete(tracked));
    this.#backgroundWork.add(tracked);
  }

  setLimits(limits: TurnLimits): void {
    const { timeoutMs, elapsedMs } = limits;
    this.limits = new Limits(limits);
    clearTimeout(this.#deadline);
    if (!timeoutMs) return;
    const leftMs = Math.max(timeoutMs - (elapsedMs ?? 0), 0);
    this.#deadline = setTimeout(() => this.fail(limitError(`${timeoutMs / 1000} s`)), leftMs);
  }

  /** Stops the turn from outside its loop. */
  fail(error: Error): void {
    if (!this.signal.aborted) this.failure = error;
    this.interrupt();
  }

  interrupt(): void {
    this.#aborter.abort();
  }

  notify<M extends NotificationMethod>(method: M, params: NotificationParams<M>): void {
    this.channel.notify(method, params);
  }

  request<M extends ServerMethod>(
    method: M,
    params: ServerParams<M>,
    signal: AbortSignal = this.signal,
  ): Promise<ServerResult<M> | null> {
    return this.channel.request(method, params, signal);
  }

  /** The caller may go on filling `item` in: listeners get a copy. */
  startItem(item: ThreadItem): void {
    this.#openItems.set(item.id, item);
    const copy = item.type === "reasoning" ? structuredClone(item) : { ...item };
    this.notify("item/started", { ...this.ref, item: copy, startedAtMs: Date.now() });
  }

  /** Call as a started command begins to run. It then keeps its place in the turn, however late it ends. */
  recordCommandStart(item: ItemOf<"commandExecution">): void {
    this.#recorder?.commandStarted(this.id, item);
  }

  recordCallEnd(callId: string, startedAtMs: number): void {
    this.#recorder?.callEnded(callId, startedAtMs);
  }

  /** The item is on disk before anyone hears of it. */
  completeItem(item: ThreadItem): void {
    if (item.type === "agentMessage") this.#lastMessage = item;
    this.#recorder?.item({ ...this.ref, item, completedAtMs: Date.now() });
    this.closeItem(item);
  }

  /** A sub-agent's spending counts as this turn's. */
  noteChildUsage(tokenUsage: ThreadTokenUsage): void {
    this.notify("thread/tokenUsage/updated", { ...this.ref, tokenUsage });
    const error = this.limits.afterChildRequest(tokenUsage);
    if (error) this.fail(error);
  }

  /** Ends an item for those who are watching, and stores nothing. */
  closeItem(item: ThreadItem): void {
    this.#openItems.delete(item.id);
    this.notify("item/completed", { ...this.ref, item, completedAtMs: Date.now() });
  }

  recordDecision(decision: Omit<DecisionRecord, "turnId">): void {
    this.#recorder?.decision({ turnId: this.id, ...decision });
  }

  addItem(item: ThreadItem): void {
    this.startItem(item);
    this.completeItem(item);
  }

  inProgress(): Turn {
    const times = { startedAt: toSeconds(this.#startedAtMs), completedAt: null, durationMs: null };
    return { id: this.id, items: [], itemsView: "notLoaded", status: "inProgress", error: null, ...times };
  }

  ended(error: TurnError | null): Turn {
    clearTimeout(this.#deadline);
    const now = Date.now();
    const status = this.signal.aborted ? "interrupted" : "completed";
    return {
      ...this.inProgress(),
      items: this.#lastMessage ? [this.#lastMessage] : [],
      itemsView: "summary",
      status: error ? "failed" : status,
      error,
      completedAt: toSeconds(now),
      durationMs: now - this.#startedAtMs,
    };
  }

  #setSteers(steers: UserMessage[]): void {
    this.#steers = steers;
    const messages = steers.map(({ item }) => ({ clientId: item.clientId, preview: previewOf(item.content) }));
    this.notify("turn/waiting/updated", { ...this.ref, messages });
  }
}

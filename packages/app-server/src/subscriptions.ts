import type { ThreadHost } from "@codex/core";
import {
  heldItemId,
  type Notification,
  type NotificationMethod,
  type RequestId,
  type ServerMethod,
  type ServerParams,
  serverRequests,
  type ServerResult,
} from "@codex/protocol";
import type { Connection } from "./connection.ts";

interface PendingRequest {
  threadId: string;
  message: { id: RequestId; method: ServerMethod; params: ServerParams<ServerMethod> };
  settle: (answer: unknown) => void;
}

/** Each gives a part of a running turn's state, whole, which no stored item holds. */
const TURN_STATE = new Set<NotificationMethod>(["turn/plan/updated", "turn/waiting/updated", "team/updated"]);

/** Tracks which clients are subscribed to each thread, and the server's requests that await their answer. */
export class Subscriptions {
  readonly #connections = new Set<Connection>();
  readonly #subscribers = new Map<string, Set<Connection>>();
  readonly #pending = new Map<RequestId, PendingRequest>();
  readonly #recordings = new Set<{ threadId: string; sent: Notification[] }>();
  /** By thread, the last notification of each kind in `TURN_STATE`. */
  readonly #turnStates = new Map<string, Map<NotificationMethod, Notification>>();
  readonly #onLastUnsubscribe: (threadId: string) => void;
  #nextRequestId = 0;

  /** `onLastUnsubscribe` is called when a thread loses its last subscriber. */
  constructor(onLastUnsubscribe: (threadId: string) => void) {
    this.#onLastUnsubscribe = onLastUnsubscribe;
  }

  subscribersOf(threadId: string): Connection[] {
    return [...(this.#subscribers.get(threadId) ?? [])];
  }

  heldItemIds(threadId: string): string[] {
    const pending = [...this.#pending.values()].filter((each) => each.threadId === threadId);
    return pending.flatMap(({ message }) => heldItemId(message.params) ?? []);
  }

  forget(threadId: string): void {
    this.#subscribers.delete(threadId);
  }

  join(connection: Connection): void {
    this.#connections.add(connection);
  }

  leave(connection: Connection): void {
    this.#connections.delete(connection);
    for (const threadId of this.#subscribers.keys()) this.unsubscribe(threadId, connection);
  }

  /** Buffers a thread's notifications for a client that is about to subscribe. Call the returned function to stop. */
  record(threadId: string): () => Notification[] {
    const recording = { threadId, sent: [] };
    this.#recordings.add(recording);
    // Restart the idle timer, so that the thread is not unloaded while the client joins.
    if (!this.#subscribers.has(threadId)) this.#onLastUnsubscribe(threadId);
    return () => {
      this.#recordings.delete(recording);
      return recording.sent;
    };
  }

  /** Also sends the thread's pending requests to the new subscriber. */
  subscribe(threadId: string, connection: Connection): void {
    const subscribers = this.#subscribers.get(threadId) ?? new Set();
    if (subscribers.has(connection)) return;
    if (!this.#connections.has(connection)) return this.#onLastUnsubscribe(threadId);
    this.#subscribers.set(threadId, subscribers.add(connection));
    const turnState = connection.takesExtensions ? this.#turnStates.get(threadId) : undefined;
    for (const notification of turnState?.values() ?? []) connection.notify(notification);
    for (const pending of this.#pending.values()) {
      if (pending.threadId === threadId) connection.send(pending.message);
    }
  }

  /** False if the connection was not subscribed. */
  unsubscribe(threadId: string, connection: Connection): boolean {
    const subscribers = this.#subscribers.get(threadId);
    const wasSubscribed = subscribers?.delete(connection) ?? false;
    if (subscribers?.size === 0) {
      this.forget(threadId);
      this.#onLastUnsubscribe(threadId);
    }
    return wasSubscribed;
  }

  broadcast(notification: Notification): void {
    for (const connection of this.#connections) connection.notify(notification);
  }

  /** Takes a client's answer. The first one counts; a late one, or one from a client that was not asked, does nothing. */
  answer(id: RequestId, result: unknown, connection: Connection): void {
    const pending = this.#pending.get(id);
    if (pending && this.#subscribers.get(pending.threadId)?.has(connection)) pending.settle(result);
  }

  hostFor(threadId: string): ThreadHost {
    return {
      notify: (notification) => this.#notify(threadId, notification),
      isHeard: (method) => this.subscribersOf(threadId).some((connection) => connection.wants(method)),
      request: (method, params, signal) => this.#request(threadId, method, params, signal),
    };
  }

  #notify(threadId: string, notification: Notification): void {
    // A list of threads shows the status of each, subscribed or not.
    if (notification.method === "thread/status/changed") return this.broadcast(notification);
    if (TURN_STATE.has(notification.method)) {
      const turnState = this.#turnStates.get(threadId) ?? new Map<NotificationMethod, Notification>();
      this.#turnStates.set(threadId, turnState.set(notification.method, notification));
    }
    if (notification.method === "turn/completed") this.#turnStates.delete(threadId);
    for (const recording of this.#recordings) {
      if (recording.threadId === threadId) recording.sent.push(notification);
    }
    for (const connection of this.#subscribers.get(threadId) ?? []) connection.notify(notification);
  }

  #request<M extends ServerMethod>(
    threadId: string,
    method: M,
    params: ServerParams<M>,
    signal: AbortSignal,
  ): Promise<ServerResult<M> | null> {
    if (signal.aborted) return Promise.resolve(null);
    return new Promise((resolve) => {
      const id = this.#nextRequestId++;
      const withdraw = (): void => settle(null);
      const settle = (answer: unknown): void => {
        this.#pending.delete(id);
        signal.removeEventListener("abort", withdraw);
        this.#notify(threadId, { method: "serverRequest/resolved", params: { threadId, requestId: id } });
        resolve((serverRequests[method].result().safeParse(answer).data as ServerResult<M> | undefined) ?? null);
      };
      const message = { id, method, params };
      this.#pending.set(id, { threadId, message, settle });
      signal.addEventListener("abort", withdraw);
      for (const connection of this.#subscribers.get(threadId) ?? []) {
        if (this.#pending.has(id)) connection.send(message);
      }
    });
  }
}

import type { Services, ThreadManager } from "@codex/core";
import type { Method, Notification, ParsedParams, Result, SessionSource } from "@codex/protocol";
import type { Subscriptions } from "./subscriptions.ts";
import type { Capabilities } from "./capabilities.ts";
import type { Connection } from "./connection.ts";
import type { QueueRunner } from "./queue-runner.ts";

/** What the handlers of one server share. */
export interface ServerState {
  services: Services;
  capabilities: Capabilities;
  threads: ThreadManager;
  subscriptions: Subscriptions;
  queue: QueueRunner;
  /** Recorded with each new thread. */
  source: SessionSource;
}

/** One request, as its handler sees it. */
export interface Call extends ServerState {
  connection: Connection;
  /** For notifications that a client must not get before the response. */
  afterResponse: (action: () => void) => void;
  /** Tells every client, after the response. */
  announce: (notification: Notification) => void;
}

/** A handler whose result is empty may return nothing. */
type Answer<M extends Method> = Record<string, never> extends Result<M> ? Result<M> | void : Result<M>;

/** A `UserError` or `RpcError` that it throws becomes the error response. */
export type Handler<M extends Method> = (params: ParsedParams<M>, call: Call) => Answer<M> | Promise<Answer<M>>;
export type Handlers = { [M in Method]: Handler<M> };

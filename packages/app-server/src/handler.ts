import type { Services, ThreadManager } from "@codex/core";
import type { Method, ParsedParams, Result, SessionSource } from "@codex/protocol";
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
}

/** A `UserError` or `RpcError` that it throws becomes the error response. */
export type Handler<M extends Method> = (params: ParsedParams<M>, call: Call) => Result<M> | Promise<Result<M>>;
export type Handlers = { [M in Method]: Handler<M> };

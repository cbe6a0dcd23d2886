import type { Notification, ServerMethod, ServerParams, ServerResult } from "@codex/protocol";

/** Whoever shows a thread to its user. */
export interface ThreadHost {
  notify(notification: Notification): void;
  /** Null if no usable answer came: the request was withdrawn by `signal`, or answered with an error. Never rejects. */
  request<M extends ServerMethod>(
    method: M,
    params: ServerParams<M>,
    signal: AbortSignal,
  ): Promise<ServerResult<M> | null>;
}

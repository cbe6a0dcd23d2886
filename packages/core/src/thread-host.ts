import type { Notification, NotificationMethod, ServerMethod, ServerParams, ServerResult } from "@codex/protocol";

/** The side that shows a thread to its user, such as the app-server's subscribers. */
export interface ThreadHost {
  notify(notification: Notification): void;
  /** False if nobody would get this notification, so that costly work for it can be spared. */
  isHeard(method: NotificationMethod): boolean;
  /** Null if no usable answer came: the request was withdrawn by `signal`, or answered with an error. Never rejects. */
  request<M extends ServerMethod>(
    method: M,
    params: ServerParams<M>,
    signal: AbortSignal,
  ): Promise<ServerResult<M> | null>;
}

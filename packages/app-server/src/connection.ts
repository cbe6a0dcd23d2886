import { type Notification, notifications, type ParsedParams, type RpcMessage } from "@codex/protocol";

export type Handshake = ParsedParams<"initialize">;

/** The server's side of one client. */
export class Connection {
  /** Null until `initialize`. */
  handshake: Handshake | null = null;
  /** Config warnings that this client has had. */
  readonly warnedOf = new Set<string>();
  readonly #deliver: (message: RpcMessage) => void;
  readonly #closing = new AbortController();

  constructor(deliver: (message: RpcMessage) => void) {
    this.#deliver = deliver;
  }

  /** Aborts when the client has gone, which ends what was running for it alone. */
  get closed(): AbortSignal {
    return this.#closing.signal;
  }

  get name(): string {
    return this.handshake?.clientInfo.name ?? "codex";
  }

  get takesExtensions(): boolean {
    return this.handshake?.capabilities?.protocolExtensions ?? false;
  }

  send(message: RpcMessage): void {
    this.#deliver(message);
  }

  /** Leaves out what the client opted out of, and our additions unless it asked for them. */
  notify(notification: Notification): void {
    if (!this.handshake || this.handshake.capabilities?.optOutNotificationMethods?.includes(notification.method))
      return;
    if ("extension" in notifications[notification.method] && !this.takesExtensions) return;
    this.send(notification);
  }

  close(): void {
    this.#closing.abort();
  }
}

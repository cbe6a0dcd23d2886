import {
  type MessageSpec,
  type Notification,
  type NotificationMethod,
  notifications,
  type ParsedParams,
  type RpcMessage,
} from "@codex/protocol";
import { itemFor } from "./tool-display.ts";

export type Handshake = ParsedParams<"initialize">;

/** The server's side of one client. */
export class Connection {
  /** Null until `initialize`. */
  handshake: Handshake | null = null;
  /** The number of its requests that have no response yet. */
  readonly inFlight = { requests: 0, size: 0 };
  readonly #warnedOf = new Set<string>();
  readonly #deliver: (message: RpcMessage) => void;
  readonly #closing = new AbortController();

  constructor(deliver: (message: RpcMessage) => void) {
    this.#deliver = deliver;
  }

  /** Aborts when the client disconnects. Work that runs only for this client listens to it. */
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

  get takesExperiments(): boolean {
    return this.handshake?.capabilities?.experimentalApi ?? false;
  }

  /** False for what the client opted out of, and for additions and experiments that it did not ask for. */
  wants(method: NotificationMethod): boolean {
    if (!this.handshake || this.handshake.capabilities?.optOutNotificationMethods?.includes(method)) return false;
    const spec: MessageSpec = notifications[method];
    return (!spec.extension || this.takesExtensions) && (!spec.experimental || this.takesExperiments);
  }

  notify(notification: Notification): void {
    const { method, params } = notification;
    if (!this.wants(method)) return;
    const hasItem = method === "item/started" || method === "item/completed";
    if (hasItem) this.send({ method, params: { ...params, item: itemFor(this, params.item) } });
    else if (method === "thread/agent/progress" && params.step)
      this.send({ method, params: { ...params, step: itemFor(this, params.step) } });
    else this.send(notification);
  }

  /** For a lasting condition, which every call would otherwise report again. */
  warnOnce(summary: string): void {
    if (this.#warnedOf.has(summary)) return;
    this.#warnedOf.add(summary);
    this.notify({ method: "configWarning", params: { summary, details: null } });
  }

  close(): void {
    this.#closing.abort();
  }
}

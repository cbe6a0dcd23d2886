import type { RpcMessage } from "@codex/protocol";

export interface TransportEvents {
  message(message: unknown): void;
  /** The other side has gone. */
  lost(reason: string): void;
}

/** A connection to an app-server. */
export interface Transport {
  /** True where the server is this same program, whose messages need no checking. */
  inProcess: boolean;
  send(message: RpcMessage): void;
  close(): Promise<void>;
}

export type OpenTransport = (events: TransportEvents) => Transport | Promise<Transport>;

import { errorMessage, MAX_MESSAGE_MB, RPC_ERROR } from "@codex/protocol";
import type { AppServer, Link } from "../server.ts";
import { Outbox, type Sink } from "./outbox.ts";

/** A client in another process, whose messages come and go as text. */
export class Peer {
  readonly outbox: Outbox;
  readonly #link: Link;
  #hasLeft = false;

  constructor(server: AppServer, sink: Sink) {
    this.outbox = new Outbox(sink);
    this.#link = server.connect((message) => this.outbox.send(message));
  }

  receive(text: string): void {
    if (this.#hasLeft) return;
    let message: unknown;
    try {
      message = JSON.parse(text);
    } catch (error) {
      return this.#refuse(RPC_ERROR.parse, `This is not valid JSON: ${errorMessage(error)}`);
    }
    this.#link.receive(message, text.length);
  }

  refuseOversize(): void {
    this.#refuse(RPC_ERROR.invalidRequest, `A message was larger than ${MAX_MESSAGE_MB} MB, so it was skipped.`);
  }

  /** What it has already asked is still answered. */
  leave(): void {
    this.#hasLeft = true;
    this.#link.close();
  }

  #refuse(code: number, message: string): void {
    this.outbox.send({ id: null, error: { code, message } });
  }
}

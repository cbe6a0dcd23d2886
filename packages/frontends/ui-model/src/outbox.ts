import type { AppServerClient } from "@codex/app-server-client/browser";
import { inputLabel, newId, type Notification, type UserInput } from "@codex/protocol";
import type { ThreadState } from "./thread-state.ts";

export interface OutboxHost<Message> {
  client: AppServerClient;
  /** Resolves when a thread is open. */
  thread(): Promise<ThreadState>;
  inputOf(message: Message): UserInput[];
  /** Gives the user back the messages that no turn took up. */
  restore(messages: Message[]): void;
}

/** The user's messages on their way to a thread. Each starts a turn or steers the running one, or else is given back. */
export class Outbox<Message> {
  /** Sent, and not yet taken up by the turn. By client id. */
  readonly pending = new Map<string, Message>();
  readonly #host: OutboxHost<Message>;
  /** The messages that the server has given to the running turn, by client id. */
  readonly #accepted = new Map<string, "starts" | "steers">();
  /** Those that an interrupt has taken back. */
  #withdrawn: string[] = [];

  constructor(host: OutboxHost<Message>) {
    this.#host = host;
  }

  /** Rejects if the server refuses the message. */
  async send(message: Message, clientUserMessageId = newId()): Promise<void> {
    const host = this.#host;
    this.pending.set(clientUserMessageId, message);
    try {
      const state = await host.thread();
      const { id: threadId, activeTurn } = state;
      const { turn } = await host.client.request("turn/start", {
        threadId,
        input: host.inputOf(message),
        clientUserMessageId,
        attachFiles: true,
      });
      // From a remote server, the response and the turn's end can come in one read.
      if (turn.id === state.endedTurnId) host.restore(this.#take([clientUserMessageId]));
      else this.#accepted.set(clientUserMessageId, turn.id === activeTurn?.id ? "steers" : "starts");
    } catch (error) {
      this.pending.delete(clientUserMessageId);
      throw error;
    }
  }

  /** The texts of all that waits for the turn: what the server holds from any client, and what is on its way there. */
  waiting({ waiting }: ThreadState): string[] {
    const own = [...this.pending].filter(([id]) => !waiting.some(({ clientId }) => clientId === id));
    return [
      ...waiting.map(({ preview }) => preview),
      ...own.map(([, message]) => inputLabel(this.#host.inputOf(message))),
    ];
  }

  /** Stops the turn, and takes back the messages that were to steer it. `apply` returns them when the turn ends. */
  async interrupt(): Promise<void> {
    const { id: threadId, activeTurn } = await this.#host.thread();
    if (!activeTurn) return;
    const ids = [...this.pending.keys()].filter((id) => this.#accepted.get(id) === "steers");
    this.#withdrawn = ids;
    const params = { threadId, turnId: activeTurn.id, ...(ids.length > 0 && { withdrawMessages: ids }) };
    // It fails only if the turn has just ended by itself.
    await this.#host.client.request("turn/interrupt", params).catch(() => {});
  }

  /** Takes each notification about the thread. At a turn's end it returns the messages that `interrupt` took back. */
  apply({ method, params }: Notification): Message[] {
    if (method === "item/completed" && params.item.type === "userMessage")
      this.pending.delete(params.item.clientId ?? "");
    if (method !== "turn/completed") return [];
    const withdrawn = this.#take(this.#withdrawn.splice(0));
    // What else the turn never took up was refused, as by a hook.
    this.#host.restore(this.#take([...this.#accepted.keys()]));
    this.#accepted.clear();
    return withdrawn;
  }

  #take(ids: string[]): Message[] {
    const messages = ids.map((id) => this.pending.get(id)).filter((message) => message !== undefined);
    for (const id of ids) this.pending.delete(id);
    return messages;
  }
}

export interface QueueHost<Message> {
  isBusy(): boolean;
  /** Acts on a message or a command. Resolves with false if it failed. */
  submit(message: Message): Promise<boolean>;
  restore(messages: Message[]): void;
}

/**
 * Call when a turn has ended. Submits queued messages until one starts a turn, which a command such as `/status` does not.
 * After a failure or an interrupt the user may want something else, so the rest is given back.
 */
export async function drainQueue<Message>(
  queue: Message[],
  turnCompleted: boolean,
  host: QueueHost<Message>,
): Promise<void> {
  let succeeded = turnCompleted;
  while (succeeded) {
    const next = queue.shift();
    if (next === undefined) return;
    succeeded = await host.submit(next);
    if (host.isBusy()) return;
  }
  host.restore(queue.splice(0));
}

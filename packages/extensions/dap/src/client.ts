import { describeIssues, type Infer, type LazySchema } from "@codex/protocol";
import { boundedFrames, type Link, TimedOut, ToolError, withTimeLimit } from "@codex/tools";
import { StreamMessageReader } from "./framing.lazy.ts";
import { Failure, Message } from "./replies.ts";

const ANSWER_MS = 30_000;
/** An adapter may build the program first. */
export const LAUNCH_MS = 120_000;

type Response = Extract<Infer<typeof Message>, { type: "response" }>;

/** Requests to one adapter, and its events. */
export class AdapterClient {
  /** Resolves, with a sentence, when the adapter is gone. */
  readonly ended: Promise<string>;
  readonly #name: string;
  readonly #link: Link;
  readonly #onEvent: (event: string, body: unknown) => void;
  readonly #waiting = new Map<number, (response: Response) => void>();
  #fault: string | null = null;
  #sequence = 0;

  constructor(name: string, link: Link, onEvent: (event: string, body: unknown) => void) {
    this.#name = name;
    this.#link = link;
    this.#onEvent = onEvent;
    const incoming = boundedFrames(link.incoming, (what) => {
      this.#fault ??= what;
      void link.stop();
    });
    const reader = new StreamMessageReader(incoming);
    // Its timer for a message that was cut short would keep the process alive.
    reader.partialMessageTimeout = 0;
    reader.onError((error) => {
      this.#fault ??= `sent something that cannot be read: ${error.message.slice(0, 200)}`;
      void link.stop();
    });
    reader.listen((message) => this.#receive(message));
    this.ended = link.ended.then((how) => `${name} ${this.#fault ?? how}`);
  }

  /** An adapter that does not answer in time is ended. */
  async request<T>(command: string, args: object, schema: LazySchema<T>, signal?: AbortSignal): Promise<T> {
    const seq = this.#send({ type: "request", command, arguments: args });
    const answered = new Promise<Response>((done) => this.#waiting.set(seq, done));
    try {
      const limit = { ms: command === "launch" ? LAUNCH_MS : ANSWER_MS, signal, who: this.#name };
      const response = await withTimeLimit(limit, () => Promise.race([answered, this.ended]));
      if (typeof response === "string") throw new ToolError(response);
      if (!response.success) {
        const reason = Failure().safeParse(response.body).data?.error.format ?? response.message;
        throw new ToolError(`${command} failed: ${reason ?? "the adapter gave no reason."}`);
      }
      const body = schema().safeParse(response.body ?? {});
      if (body.success) return body.data;
      throw new ToolError(`${this.#name} gave a malformed answer to ${command}: ${describeIssues(body.error)}`);
    } catch (error) {
      if (!(error instanceof TimedOut)) throw error;
      await this.stop();
      throw new ToolError(`${error.message} It was ended.`);
    } finally {
      this.#waiting.delete(seq);
    }
  }

  stop(): Promise<void> {
    return this.#link.stop();
  }

  #send(message: object): number {
    const seq = ++this.#sequence;
    const json = JSON.stringify({ seq, ...message });
    this.#link.outgoing.write(`Content-Length: ${Buffer.byteLength(json)}\r\n\r\n${json}`);
    return seq;
  }

  #receive(raw: unknown): void {
    const { data: message } = Message().safeParse(raw);
    if (message?.type === "response") this.#waiting.get(message.request_seq)?.(message);
    else if (message?.type === "event") this.#onEvent(message.event, message.body);
    // Such as runInTerminal, which would start a program that the policy has not seen.
    else if (message) {
      const { seq, command } = message;
      this.#send({ type: "response", request_seq: seq, command, success: false, message: "Not supported." });
    }
  }
}

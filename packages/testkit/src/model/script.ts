// Records requests, and plays the reply that the test gave for each.
import type { IncomingHttpHeaders } from "node:http";
import type { Json } from "./json.ts";
import type { Rule } from "./rules/rule.ts";
import type { ErrorStep, Step, Usage } from "./steps.ts";
import type { Exchange, RequestView, Send } from "./wire.ts";

const DEFAULT_USAGE: Usage = { input: 10, output: 5, cached: 0 };
const REQUEST_TIMEOUT_MS = 20_000;

export interface RecordedRequest extends RequestView {
  transport: "http" | "websocket";
  /** With its query, if it has one. */
  path: string;
  headers: IncomingHttpHeaders;
  /** As it was sent. On a WebSocket its `input` may hold only the new items. */
  body: Json;
}

export type Steps = Step | Step[];
export type Reply = Steps | ((request: RecordedRequest) => Steps | Promise<Steps>);
type MaybeReply = Reply | undefined;
export type Replies = Reply[] | ((request: RecordedRequest, index: number) => MaybeReply | Promise<MaybeReply>);

/** The way back to the client, for one reply. */
export interface Channel {
  send: Send;
  fail(step: ErrorStep): void;
  end(): void;
  drop(): void;
}

export function refusal(message: string, code?: string): ErrorStep {
  return { kind: "error", status: 400, message, headers: {}, code };
}

/** The wire's own list, changed by the messages that define and withdraw tools in words. */
function toolsOnOffer({ toolNames, text }: RequestView): string[] {
  const names = new Set(toolNames);
  for (const [message] of text.matchAll(/^<tools>\n.*?\n<\/tools>/gms)) {
    for (const [, name = ""] of message.matchAll(/^\{"name":"(.+?)"/gm)) names.add(name);
    for (const name of /no longer be called: (.+)\./.exec(message)?.[1]?.split(", ") ?? []) names.delete(name);
  }
  return [...names];
}

export class Script {
  readonly requests: RecordedRequest[] = [];
  /** What the test's own reply functions threw, such as a failed `expect`, and each rule that a request broke. */
  readonly errors: unknown[] = [];
  readonly #replies: Replies;
  readonly #provider: string | undefined;
  readonly #watchers = new Set<() => void>();

  constructor(replies: Replies, provider?: string) {
    this.#provider = provider;
    this.#replies = replies;
  }

  async answer(
    arrival: Omit<RecordedRequest, keyof RequestView>,
    exchange: Exchange,
    rules: Rule[],
    channel: Channel,
  ): Promise<void> {
    const request = { ...arrival, ...exchange.view, toolNames: toolsOnOffer(exchange.view) };
    const index = this.requests.push(request) - 1;
    for (const watcher of this.#watchers) watcher();
    try {
      this.#check(request, exchange.body, rules);
      await play(await this.#stepsFor(request, index), String(index), exchange, channel);
    } catch (error) {
      this.errors.push(error);
      channel.fail(refusal(`The script's reply at index ${index} threw: ${String(error)}`));
    }
  }

  request(index: number): Promise<RecordedRequest> {
    return new Promise((resolve, reject) => {
      const giveUp = (): void => reject(new Error(`No request at index ${index}: ${this.requests.length} came.`));
      const timer = setTimeout(giveUp, REQUEST_TIMEOUT_MS).unref();
      const watcher = (): void => {
        const request = this.requests[index];
        if (!request) return;
        clearTimeout(timer);
        this.#watchers.delete(watcher);
        resolve(request);
      };
      this.#watchers.add(watcher);
      watcher();
    });
  }

  #check({ path, headers }: RecordedRequest, body: Json, rules: Rule[]): void {
    const model = typeof body.model === "string" ? body.model : decodeURIComponent(path);
    for (const rule of rules.filter(({ at }) => at?.includes(this.#provider ?? "") ?? true)) {
      const reason = rule.check({ body, model, headers });
      if (reason) throw new Error(`A real provider refuses this request: ${reason} Source: ${rule.source}`);
    }
  }

  async #stepsFor(request: RecordedRequest, index: number): Promise<Step[]> {
    const reply = Array.isArray(this.#replies) ? this.#replies[index] : await this.#replies(request, index);
    if (reply === undefined) {
      return [refusal(`The scripted model has run out of replies: it has none for the request at index ${index}.`)];
    }
    return [typeof reply === "function" ? await reply(request) : reply].flat();
  }
}

async function play(steps: Step[], replyId: string, exchange: Exchange, channel: Channel): Promise<void> {
  const writer = exchange.writer(channel.send, replyId);
  // Until the stream begins, an error can still be an HTTP status.
  const firstStreamed = steps.findIndex((step) => step.kind !== "wait" && step.kind !== "error");
  let usage = DEFAULT_USAGE;
  for (const [position, step] of steps.entries()) {
    if (position === firstStreamed) writer.begin();
    switch (step.kind) {
      case "say":
        writer.say(step);
        break;
      case "think":
        writer.think(step.text);
        break;
      case "call":
        writer.call(step, step.id ?? `call_${replyId}_${position}`);
        break;
      case "search":
        writer.search(step.query);
        break;
      case "usage":
        usage = step.usage;
        break;
      case "raw":
        channel.send(step.event);
        break;
      case "wait":
        await step.promise;
        break;
      case "error":
        return channel.fail(step);
      case "drop":
        return channel.drop();
      case "stall":
        return;
    }
  }
  if (firstStreamed === -1) writer.begin();
  writer.complete(usage);
  channel.end();
}

import { once } from "node:events";
import { routeTo } from "@codex/host";
import { errorCode, type HistoryItem } from "@codex/protocol";
import WebSocket from "ws";
import { decode } from "../decoding.ts";
import type { Endpoint } from "../endpoint.ts";
import { cutFailure, silenceFailure } from "../failures.ts";
import { idleTimer } from "../idle-timer.ts";
import type { ModelError } from "../model-error.ts";
import type { ModelEvent } from "../model.ts";
import { endlessFailure, MAX_EVENT_BYTES, MAX_STREAM_BYTES } from "../reply-limits.ts";
import { ResponsesDecoder } from "./decoder.ts";
import { type ResponsesRequest, wholeBody } from "./request.ts";

/** What holding a message costs, so that empty ones count too. */
const MESSAGE_OVERHEAD_BYTES = 32;

/** What the server remembers from the last response on this socket. */
interface Continuation {
  responseId: string;
  settings: string;
  items: HistoryItem[];
}

/** The Responses API over one WebSocket. After the first request it sends only the items that are new. */
export class ResponsesSocket {
  readonly #socket: WebSocket;
  readonly #endpoint: Endpoint;
  #continuation: Continuation | null = null;
  #inbox: string[] = [];
  /** Since the last request. */
  #receivedBytes = 0;
  /** Set if the socket was closed because too much came. */
  #excess: ModelError | null = null;
  #wake = (): void => {};
  /** Whether a response has completed here. If so, a fault may only mean that the socket has grown old. */
  hasServed = false;

  private constructor(socket: WebSocket, endpoint: Endpoint) {
    this.#socket = socket;
    this.#endpoint = endpoint;
    socket.on("message", (data: Buffer) => {
      this.#receivedBytes += data.length + MESSAGE_OVERHEAD_BYTES;
      if (this.#receivedBytes > MAX_STREAM_BYTES) return this.#refuse(endlessFailure("stream"));
      this.#inbox.push(data.toString("utf8"));
      this.#wake();
    });
    // An error is always followed by `close`.
    socket.on("close", () => this.#wake());
    socket.on("error", (error) => {
      if (errorCode(error) === "WS_ERR_UNSUPPORTED_MESSAGE_LENGTH") this.#refuse(endlessFailure("event"));
    });
  }

  /** Resolves to null if the socket does not open in time. */
  static async open(endpoint: Endpoint, signal: AbortSignal): Promise<ResponsesSocket | null> {
    const socket = new WebSocket(endpoint.url, {
      ...(await routeTo(endpoint.url)),
      headers: { "openai-beta": "responses_websockets=2026-02-06", ...endpoint.headers },
      perMessageDeflate: false,
      maxPayload: MAX_EVENT_BYTES,
    });
    const opened = new ResponsesSocket(socket, endpoint);
    const timer = idleTimer(endpoint.provider.webSocketConnectTimeoutMs, () => socket.terminate());
    try {
      await once(socket, "open", { signal });
      return opened;
    } catch {
      socket.terminate();
      return null;
    } finally {
      timer.clear();
    }
  }

  /** Whether it is open, and was opened with the key that `endpoint` has. */
  serves(endpoint: Endpoint): boolean {
    return this.#socket.readyState === WebSocket.OPEN && this.#endpoint.key?.value === endpoint.key?.value;
  }

  /** `history` holds the items that `request` was made from. */
  async *stream(
    request: ResponsesRequest,
    history: readonly HistoryItem[],
    signal: AbortSignal,
  ): AsyncGenerator<ModelEvent> {
    const { settings, leading } = request;
    const settingsText = JSON.stringify([settings, leading]);
    const input = [...history];
    const known = this.#takeContinuation(settingsText, input);
    const body = {
      type: "response.create",
      ...(known
        ? { ...settings, previous_response_id: known.responseId, input: request.inputFrom(known.items.length) }
        : wholeBody(request)),
    };
    const decoder = new ResponsesDecoder(this.#endpoint);
    try {
      this.#inbox = [];
      this.#receivedBytes = 0;
      this.#socket.send(JSON.stringify(body));
      yield* decode(this.#batches(signal), decoder);
    } finally {
      const { responseId, items } = decoder;
      // After anything but a completed response, more of its events may still come.
      if (responseId === undefined) this.close();
      else this.#continuation = { responseId, settings: settingsText, items: [...input, ...items] };
      this.hasServed ||= responseId !== undefined;
    }
  }

  close(): void {
    this.#socket.terminate();
  }

  #refuse(excess: ModelError): void {
    this.#excess ??= excess;
    this.#inbox = [];
    this.close();
  }

  /** History keeps the objects that were sent and received, so comparing by identity shows whether it only grew. */
  #takeContinuation(settings: string, input: HistoryItem[]): Continuation | null {
    const last = this.#continuation;
    this.#continuation = null;
    return last?.settings === settings && last.items.every((item, index) => item === input[index]) ? last : null;
  }

  async *#batches(signal: AbortSignal): AsyncGenerator<string[]> {
    let silent = false;
    const close = (): void => this.close();
    const idle = idleTimer(this.#endpoint.provider.idleTimeoutMs, () => {
      silent = true;
      close();
    });
    signal.addEventListener("abort", close);
    try {
      for (;;) {
        signal.throwIfAborted();
        if (this.#excess) throw this.#excess;
        if (this.#inbox.length > 0) {
          idle.refresh();
          yield this.#inbox.splice(0);
        } else if (this.#socket.readyState === WebSocket.CLOSED) {
          throw silent ? silenceFailure(this.#endpoint) : cutFailure(this.#endpoint);
        } else {
          await new Promise<void>((wake) => (this.#wake = wake));
        }
      }
    } finally {
      idle.clear();
      signal.removeEventListener("abort", close);
    }
  }
}

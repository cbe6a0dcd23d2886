import { unlessAborted } from "@codex/protocol";
import type { ResponseCreateParamsStreaming } from "openai/resources/responses/responses";
import type { ModelFacts } from "../catalog/format.ts";
import { decode, catchFailures } from "../decoding.ts";
import { displayUrl, type Endpoint, resolveEndpoint, type ProviderEnvironment } from "../endpoint.ts";
import { readEvents } from "../http/event-stream.ts";
import type { ModelError } from "../model-error.ts";
import type { ModelConnection, ModelEvent, ModelRequest } from "../model.ts";
import { probeModelList } from "../probe.ts";
import type { Provider } from "../providers.ts";
import { type Quirks, streamWithQuirks } from "../quirks.ts";
import { isSocketBlocked, rememberBlockedSocket } from "./blocked-sockets.ts";
import { ResponsesDecoder } from "./decoder.ts";
import { type ResponsesRequest, responsesRequest, wholeBody } from "./request.ts";
import type { ResponsesSocket } from "./socket.ts";

/** Whether the socket, rather than the request or the model, is to blame. */
function isSocketFault({ details, message }: ModelError): boolean {
  return typeof details.info === "object" || /previous.response|websocket/i.test(message);
}

/** The Responses API: over a WebSocket where the provider has one and it works, and over HTTP otherwise. */
export class ResponsesConnection implements ModelConnection {
  readonly #provider: Provider;
  readonly #environment: ProviderEnvironment;
  readonly #closing = new AbortController();
  #socket: Promise<ResponsesSocket | null> | null = null;
  /** `suspect` is a socket that failed. It is given up only once HTTP is seen to work, since the network may be down. */
  #socketState: "usable" | "suspect" | "unused";
  readonly stream = streamWithQuirks({
    known: () => this.#provider.quirks,
    body: (request, quirks) => wholeBody(responsesRequest(request, this.#provider.id, quirks)),
    send: (request, quirks, signal) => this.#attempt(request, quirks, signal),
  });

  constructor(provider: Provider, environment: ProviderEnvironment) {
    this.#provider = provider;
    this.#environment = environment;
    this.#socketState = provider.supportsWebSockets ? "usable" : "unused";
  }

  warm(): void {
    if (this.#socketState === "usable") this.#socket ??= this.#openSocket();
  }

  probe(model: string): Promise<ModelFacts | null> {
    return probeModelList(this.#provider, model, this.#environment);
  }

  async close(): Promise<void> {
    this.#socketState = "unused";
    this.#closing.abort();
    (await this.#socket)?.close();
  }

  async *#attempt(asked: ModelRequest, quirks: Quirks, signal: AbortSignal): AsyncGenerator<ModelEvent> {
    const request = responsesRequest(asked, this.#provider.id, quirks);
    const endpoint = resolveEndpoint(this.#provider, "responses", this.#environment);
    while (this.#socketState === "usable") {
      const socket = await this.#readySocket(endpoint, signal);
      if (socket && (yield* this.#overSocket(socket, request, asked.input, signal))) return;
    }
    yield* this.#overHttp(endpoint, request, signal);
  }

  async #openSocket(): Promise<ResponsesSocket | null> {
    try {
      const endpoint = resolveEndpoint(this.#provider, "responses", this.#environment);
      if (isSocketBlocked(this.#environment.codexHome, displayUrl(endpoint))) {
        this.#socketState = "unused";
        return null;
      }
      const { ResponsesSocket } = await import("./socket.ts");
      return await ResponsesSocket.open(endpoint, this.#closing.signal);
    } catch {
      return null; // HTTP meets the same fault, and reports it.
    }
  }

  /** The warm socket, or a new one if that has closed. Null means that the state is no longer `usable`. */
  async #readySocket(endpoint: Endpoint, signal: AbortSignal): Promise<ResponsesSocket | null> {
    this.#socket ??= this.#openSocket();
    let socket = await unlessAborted(this.#socket, signal);
    if (socket && !socket.serves(endpoint)) {
      socket.close();
      this.#socket = this.#openSocket();
      socket = await unlessAborted(this.#socket, signal);
    }
    if (socket) return socket;
    this.#socket = null;
    if (this.#socketState === "usable") this.#socketState = "suspect";
    return null;
  }

  /** Returns false if the socket failed before it gave anything, so that the request can go another way at once. */
  async *#overSocket(
    socket: ResponsesSocket,
    request: ResponsesRequest,
    history: ModelRequest["input"],
    signal: AbortSignal,
  ): AsyncGenerator<ModelEvent, boolean> {
    let begun = false;
    for await (const event of catchFailures(() => socket.stream(request, history, signal), signal)) {
      if (event.type === "failed" && isSocketFault(event.error)) {
        // A socket that has worked before is opened again. Otherwise the request falls back to HTTP.
        if (!socket.hasServed && this.#socketState === "usable") this.#socketState = "suspect";
        if (!begun) return false;
      }
      begun = true;
      yield event;
    }
    return true;
  }

  async *#overHttp(endpoint: Endpoint, request: ResponsesRequest, signal: AbortSignal): AsyncGenerator<ModelEvent> {
    const body = wholeBody(request);
    try {
      const { postWithOpenAI } = await import("../http/openai-client.ts");
      const reply = await postWithOpenAI(endpoint, signal, ({ responses }, options) =>
        responses.create(body as ResponseCreateParamsStreaming, options),
      );
      for await (const event of decode(readEvents(reply, endpoint), new ResponsesDecoder(endpoint))) {
        if (this.#socketState === "suspect" && event.type !== "failed") {
          this.#socketState = "unused";
          rememberBlockedSocket(this.#environment.codexHome, displayUrl(endpoint));
          yield { type: "notice", message: `The WebSocket to ${this.#provider.name} does not work, so HTTP is used.` };
        }
        yield event;
      }
    } finally {
      if (this.#socketState === "suspect") this.#socketState = "usable";
    }
  }
}

// The `openai` package gives this one its wire types but not its client. Measured with a `fetch` on node:http, the
// client adds 67 ms to start-up and takes 2.5 times as long over a reply of 50,000 deltas.
import type { IncomingMessage } from "node:http";
import { StringDecoder } from "node:string_decoder";
import { readBody, sendRequest } from "@codex/host";
import { parseJson } from "@codex/protocol";
import { createParser } from "eventsource-parser";
import { displayUrl, type Endpoint } from "../endpoint.ts";
import { connectionFailure, cutFailure, providerFailure, silenceFailure } from "../failures.ts";
import { idleTimer } from "../idle-timer.ts";
import { ModelError } from "../model-error.ts";
import { endlessFailure, MAX_EVENT_BYTES, MAX_STREAM_BYTES } from "../reply-limits.ts";

const MAX_ERROR_BYTES = 64 * 1024;
const MAX_TRAILING_BYTES = 64 * 1024;

function notEvents(endpoint: Endpoint): ModelError {
  const message = `${displayUrl(endpoint)} did not answer with a stream of events. Check base_url and wire_api.`;
  return new ModelError(message, { info: "badRequest" });
}

/** The data of a response's events, in the batches in which they arrive. `shorten` sees each piece of text first. */
export async function* readEvents(
  response: IncomingMessage,
  endpoint: Endpoint,
  onData: (length: number) => void,
  shorten = (piece: string): string => piece,
): AsyncGenerator<string[]> {
  const batch: string[] = [];
  const parser = createParser({ onEvent: ({ data }) => batch.push(data) });
  let isFirstChunk = true;
  let sawEvent = false;
  let unparsed = 0;
  // With `setEncoding`, each of the server's tiny writes would be decoded by itself.
  const decoder = new StringDecoder("utf8");
  for await (const bytes of response.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
    const chunk = decoder.write(bytes);
    onData(chunk.length);
    parser.feed(shorten(isFirstChunk ? chunk.replace(/^\uFEFF/, "") : chunk));
    isFirstChunk &&= chunk === "";
    unparsed = batch.length > 0 ? 0 : unparsed + chunk.length;
    if (unparsed > MAX_EVENT_BYTES) throw endlessFailure("event");
    sawEvent ||= batch.length > 0;
    yield batch.splice(0);
  }
  // Some servers leave out the blank line after the last event.
  parser.feed("\n\n");
  if (batch.length > 0) yield batch;
  else if (!sawEvent && /json|html/.test(response.headers["content-type"] ?? "")) throw notEvents(endpoint);
}

/** The same for a response of JSON Lines. */
export async function* readJsonLines(
  response: IncomingMessage,
  _endpoint: Endpoint,
  onData: (length: number) => void,
): AsyncGenerator<string[]> {
  let unfinished = "";
  for await (const chunk of response
    .setEncoding("utf8")
    .iterator({ destroyOnReturn: false }) as AsyncIterable<string>) {
    onData(chunk.length);
    const lines = chunk.split("\n");
    lines[0] = unfinished + (lines[0] ?? "");
    unfinished = lines.pop() ?? "";
    if (unfinished.length > MAX_EVENT_BYTES) throw endlessFailure("event");
    yield lines.filter((line) => line.trim() !== "");
  }
  if (unfinished.trim() !== "") yield [unfinished];
}

/** Lets the last bytes arrive, so that the socket can serve the next request, but not for long. */
function release(response: IncomingMessage): void {
  if (response.readableEnded || response.destroyed) return;
  const timer = setTimeout(() => response.destroy(), 1000).unref();
  response.once("close", () => clearTimeout(timer)).on("error", () => {});
  let length = 0;
  response.on("data", (chunk: Buffer | string) => {
    length += chunk.length;
    if (length > MAX_TRAILING_BYTES) response.destroy();
  });
  response.resume();
}

/** Posts JSON, and yields the data of the server-sent events in the batches in which they arrive. Throws `ModelError`. */
export async function* postForEvents(
  endpoint: Endpoint,
  body: unknown,
  signal: AbortSignal,
  read = readEvents,
): AsyncGenerator<string[]> {
  const request = new AbortController();
  const abort = (): void => request.abort();
  signal.throwIfAborted();
  signal.addEventListener("abort", abort);
  const idle = idleTimer(endpoint.provider.idleTimeoutMs, abort);
  let response: IncomingMessage | undefined;
  try {
    response = await sendRequest(endpoint.url, {
      method: "POST",
      headers: { "content-type": "application/json", accept: "text/event-stream", ...endpoint.headers },
      body: Buffer.from(JSON.stringify(body)),
      signal: request.signal,
    });
    const { statusCode: status = 0, headers } = response;
    if (status >= 300) {
      const text = await readBody(response, MAX_ERROR_BYTES).catch(() => "");
      throw providerFailure({ status, headers, body: parseJson(text) ?? text }, endpoint);
    }
    let received = 0;
    yield* read(response, endpoint, (length) => {
      idle.refresh();
      received += length;
      if (received > MAX_STREAM_BYTES) throw endlessFailure("stream");
    });
  } catch (error) {
    if (error instanceof ModelError) throw error;
    if (request.signal.aborted) throw silenceFailure(endpoint);
    throw response ? cutFailure(endpoint) : connectionFailure(error, endpoint);
  } finally {
    idle.clear();
    signal.removeEventListener("abort", abort);
    if (response) release(response);
  }
}
